"""dicepress ranges"""

from typing import Annotated

from typer import Argument, Option

from dicepress.cli.charts import aligned, wanted_table
from dicepress.cli.common import BookOption, Json, Use, book_of, expression_of, print_json, say


def command(
    shares: Annotated[
        list[str], Argument(metavar="SHARE...", help="For each row a weight, such as 3, or a chance: 35% or 1/6.")
    ],
    roll: Annotated[str | None, Option(metavar="EXPR", help="The dice. Without it, the usual dice are ranked.")] = None,
    book: BookOption = None,
    use: Use = None,
    json: Json = False,
) -> None:
    """Find the ranges that come closest to the odds that you want.

    \b
    Examples:
      dicepress ranges 50 35 15
      dicepress ranges 50 35 15 --roll 2d6
      dicepress ranges 1/2 1/3 1/6 --roll "highest(2d6)"
    """
    best = book_of(book, use).ranges(expression_of(shares), roll)
    if json:
        print_json(best.as_json())
        return
    say("\n".join(wanted_table(best.roll, [(str(row.range), row.chance, row.wanted, "") for row in best.rows])))
    if best.others:
        say("\n".join(["", *aligned(best.ranking(), ends_in_text=True)]))
