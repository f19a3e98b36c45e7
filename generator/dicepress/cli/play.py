"""dicepress play"""

import sys
from typing import Annotated

from typer import Argument, Option

from dicepress.cli.common import Seed, Use, book_of, say


def _ask(question: str) -> str:
    """When the answers run out, the defaults are taken."""
    print(question, end="", flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer or not sys.stdin.isatty():
        say(answer.strip())
    return answer


def command(
    procedure: Annotated[str, Argument(metavar="PROCEDURE", help='Its name, or a call such as "day(skill=1)".')],
    book: Annotated[str, Option("--book", "-b", metavar="BOOK", help="A path, or overland or jorune.")] = ".",
    seed: Seed = None,
    real_dice: Annotated[
        bool | None,
        Option("--real-dice/--auto-dice", help="Ask for each roll's faces. That is the default without --seed."),
    ] = None,
    use: Use = None,
) -> None:
    """Walk through a procedure at the table.

    At a roll, type the faces of your dice, or press Enter to have them rolled.
    At a choice, type its number, or press Enter for the usual one.

    \b
    Examples:
      dicepress play watch --book overland
      dicepress play "day(skill=1)" --book jorune --auto-dice
    """
    asked = seed is None if real_dice is None else real_dice
    book_of(book, use).play(procedure, say=say, ask=_ask, seed=seed, real_dice=asked)
