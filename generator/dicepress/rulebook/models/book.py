"""The whole book."""

from typing import Annotated

from dicepress.problems import Text
from dicepress.rulebook.models.base import (
    Expression,
    Fixed,
    Model,
    Name,
    OneOrMore,
    Printable,
    Prose,
    Words,
    short_form,
)
from dicepress.rulebook.models.displays import Almanac, ChartModel, GridModel, Note
from dicepress.rulebook.models.forms import Form
from dicepress.rulebook.models.generators import WrittenGenerator
from dicepress.rulebook.models.journeys import JourneyModel
from dicepress.rulebook.models.maps import Map
from dicepress.rulebook.models.pictures import PictureModel
from dicepress.rulebook.models.procedures import ProcedureModel
from dicepress.rulebook.models.rules import ChainModel, Claim, ListedFaces, ModifiersModel, ReadingModel, RollModel
from dicepress.rulebook.models.sheets import SheetModel
from dicepress.rulebook.models.stat_blocks import StatBlock
from dicepress.rulebook.models.tables import TableModel
from dicepress.rulebook.models.zine import LookModel

FORMAT = 1


class BookModel(Model):
    format: int = FORMAT
    title: Prose
    subtitle: Prose | None = None
    author: Prose | None = None
    credit: Prose | None = None
    licence: Prose | None = None
    version: Fixed | None = None
    language: Words = Text("en")
    labels: dict[Fixed, Fixed] = {}
    look: LookModel = LookModel()
    odds: bool | None = None
    chapters: OneOrMore[Words] = []
    from_notes: bool = False
    values: dict[Name, Expression] = {}
    dice: dict[Name, ListedFaces] = {}
    decks: dict[Name, ListedFaces] = {}
    rolls: dict[Name, Annotated[RollModel, short_form("result")]] = {}
    tables: dict[Name, TableModel] = {}
    generators: dict[Name, WrittenGenerator] = {}
    modifiers: dict[Name, ModifiersModel] = {}
    chains: dict[Name, ChainModel] = {}
    procedures: dict[Name, ProcedureModel] = {}
    journey: JourneyModel | None = None
    readings: dict[Name, ReadingModel] = {}
    notes: dict[Name, Annotated[Note, short_form("text")]] = {}
    pictures: dict[Name, Annotated[PictureModel, short_form("file")]] = {}
    grids: dict[Name, GridModel] = {}
    charts: dict[Name, ChartModel] = {}
    maps: dict[Name, Map] = {}
    stat_blocks: dict[Name, Annotated[StatBlock, short_form("stats")]] = {}
    forms: dict[Name, Form] = {}
    almanacs: dict[Name, Almanac] = {}
    claims: dict[Name, Claim] = {}
    sheets: dict[Name, SheetModel] = {}

    def unprinted(self) -> list[tuple[Text, object]]:
        """What expressions can name, but no sheet can show."""
        return [*self.values.items(), *self.dice.items(), *self.decks.items()]

    def printables(self) -> list[tuple[Text, Printable]]:
        """Every block, in the order written: file by file, then line by line."""
        sections = (section for _, section in self if isinstance(section, dict))
        found = [(name, part) for section in sections for name, part in section.items() if isinstance(part, Printable)]
        return sorted(found, key=lambda entry: entry[0].where[:3])
