from dicepress.cli import script

script()
