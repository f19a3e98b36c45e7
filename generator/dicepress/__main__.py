from dicepress.cli import main

main()
