"""Tables: rolled, looked up by number, or looked up by name."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, model_validator
from pydantic.json_schema import SkipJsonSchema

from dicepress.problems import Text
from dicepress.rulebook.models.base import Expression, Keyword, Model, Name, Prose, Words, labelled, short_form
from dicepress.rulebook.models.rules import RuleModel

Finding = Literal["gap", "overlap", "unreachable"]
# Any row may say how its words bend, without these being columns of its table.
WORD_FORMS = ("plural", "article", "proper")


class Row(Model):
    """Any other key is a cell of a column that the table declares.

    `when_rolled` has another wording for the text, or for any column, which is used when the row is rolled.
    """

    model_config = ConfigDict(extra="allow")

    range: Words | None = None
    text: Prose = Text("")
    id: Name | None = None
    long: Prose | None = None
    picture: Words | None = None
    when_rolled: Annotated[dict[Words, Prose], short_form("text")] = {}
    cells: SkipJsonSchema[dict[Words, Words]] = {}


def _rows(value: object) -> object:
    """A mapping's keys become its rows' ranges."""
    if not isinstance(value, dict):
        return value
    return [
        {**row, "range": key} if isinstance(row, dict) else {"text": row, "range": key} for key, row in value.items()
    ]


Rows = Annotated[list[Annotated[Row, short_form("text")]], BeforeValidator(_rows)]


def _columns(value: object) -> object:
    if isinstance(value, list) and all(isinstance(name, Text) for name in value):
        return {name: Text(name.replace("_", " ").capitalize(), name.where) for name in value}
    return value


def _intended(value: object) -> object:
    return labelled([value] if isinstance(value, str) else value)


class TableModel(RuleModel):
    """`columns` gives headings, for `range` and `text` too; a column headed `-` is read by rules and not printed."""

    roll: Expression | None = None
    columns: Annotated[dict[Name, Prose], BeforeValidator(_columns)] = {}
    rows: Rows
    intended: Annotated[dict[Keyword[Finding], Words | None], BeforeValidator(_intended)] = {}
    odds: bool = True
    prints: Words | None = None

    @model_validator(mode="after")
    def _keep_own_column(self) -> Self:
        """A table that declares a column called when_rolled or picture keeps it as a column."""
        for name in filter(lambda name: name.lower() == "when_rolled", self.columns):
            for place, row in enumerate(self.rows):
                cells = row.cells | dict.fromkeys([name], next(iter(row.when_rolled.values()), Text()))
                self.rows[place] = row.model_copy(update={"cells": cells, "when_rolled": {}})
        for name in filter(lambda name: name.lower() == "picture", self.columns):
            for place, row in enumerate(self.rows):
                cells = row.cells | {name: row.picture or Text()}
                self.rows[place] = row.model_copy(update={"cells": cells, "picture": None})
        return self
