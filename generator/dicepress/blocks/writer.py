"""Turns a book's text into safe HTML for one audience, and keeps secrets from the players."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal
from urllib.parse import unquote

from markupsafe import Markup, escape

from dicepress.dice.tokens import key
from dicepress.markdown.audience import visible_text
from dicepress.markdown.inline import MARKS, inline_tokens, plain_text, to_html
from dicepress.markdown.leftovers import MAY_HAVE_LEFTOVERS, leftover_warning, text_without_leftovers, without_leftovers
from dicepress.markdown.secrets import misspelt_marks, secret_problems
from dicepress.problems import Location, Problem, Text, collecting, suggest
from dicepress.rulebook.compiled import Rulebook
from dicepress.rulebook.definitions.columns import is_secret_heading, secret_columns
from dicepress.rulebook.faults import DraftRenderer, TableFaults
from dicepress.rulebook.models.base import Printable
from dicepress.rulebook.notation import Notation
from dicepress.rulebook.prose import TextRenderer
from dicepress.rulebook.secrecy import SecretGuard
from dicepress.views.blocks import Block, Prose
from dicepress.views.labels import label
from dicepress.views.look import Look
from dicepress.views.text import NOTHING

if TYPE_CHECKING:
    from markdown_it.token import Token

    from dicepress.blocks.chapters.targets import Targets

REPORTS = ("claims", "errata", "rulings", "sample_party")
WEB = ("http://", "https://", "mailto:")
_ITEM_LINE = re.compile(r"(?m)^([ \t]*)(?=(?:[-*]|[0-9]{1,3}[.)]) +\S)")


class Writer:
    """Faults in the text go to `problems`, and the writing goes on. With `long`, blocks print their long texts.

    A draft has `faults`, and prints what it can of the tables that are among them. `odds` is the sheet's setting.
    """

    def __init__(
        self,
        book: Rulebook,
        audience: str = "gm",
        long: bool = False,
        look: Look = Look(),  # noqa: B008
        problems: list[Problem] | None = None,
        faults: TableFaults | None = None,
        odds: bool | None = None,
    ) -> None:
        self.odds = odds
        self.book, self.audience, self.long, self.look = book, audience, long, look
        self.for_players = audience == "players"
        self.problems = [] if problems is None else problems
        secrets = book.secrets_from(audience)
        if secrets is not None:
            for name, table in book.model.tables.items():
                secrets |= secret_columns(name, table)
        self.guard = SecretGuard(secrets, self.problems)
        self.faults = faults
        self.renderer = DraftRenderer(book, self.guard, faults) if faults else TextRenderer(book, guard=self.guard)
        self.blocks: dict[tuple[str, str], list[Block]] = {}
        self.secret_label = self.label("For the referee")
        """What is printed before secret words. With none, only their `<span class="secret">` marks them."""
        self.is_only_checking = False
        """Whether what is written from now on will not be printed, so that an estimate needs only a few trials."""
        self._place: Notation | None = None
        self.links_to_headings = 0
        """How many have been written. A block that has one rests on the chapters, and so is not kept in the cache."""
        self._headings: Targets | None = None

    def label(self, english: str, *values: object) -> Markup:
        """A printed word in the book's language. Each {} in it takes a value."""
        words = escape(label(self.look, english))
        for value in values:
            words = words.replace("{}", escape(value), 1)
        return words

    def report_title(self, name: str) -> Markup:
        titles = {
            "claims": self.label("Claims"),
            "errata": self.label("Errata"),
            "rulings": self.label("Rulings"),
            "sample_party": self.label("Sample party"),
        }
        return titles[name]

    def wants_odds(self, model: Printable) -> bool | None:
        """Whether a block is to print its odds, or None if neither it, its sheet nor its book has said."""
        if self.odds is False:
            return False
        if "odds" in model.model_fields_set:
            return bool(vars(model)["odds"])
        return self.odds or self.book.model.odds

    def hides_column(self, heading: Text | None) -> bool:
        """Whether a column with this heading is left out: for everyone under "-", and for players under a secret."""
        return heading == "-" or (self.for_players and is_secret_heading(heading))

    def inline(self, text: Text | None, place: Notation | None = None) -> Markup:
        """Text as one stretch of HTML, in which only the items of a list keep their lines."""
        return self.html(_with_item_breaks(self._said(text, place)), text.where) if text else NOTHING

    def paragraphs(
        self, text: Text | None, place: Notation | None = None, style: Literal["body", "note"] = "body"
    ) -> list[Prose]:
        """Each line is a paragraph, or an item if it starts with a dash."""
        if not text:
            return []
        lines = map(str.strip, self._said(text, place).split("\n"))
        return [
            Prose(self.html(line[2:], text.where), "item")
            if line[:2] in ("- ", "* ")
            else Prose(self.html(line, text.where), style)
            for line in lines
            if line
        ]

    def figure(self, text: Text) -> Markup:
        """What stands between {{ and }}."""
        with collecting(self.problems), self.guard.at(text.where):
            return self.html(self.renderer.figure(text, self._place), text.where)
        return NOTHING

    @contextmanager
    def figures_in(self, place: Notation | None) -> Iterator[None]:
        """Let `figure` read the inputs of the rule whose text is being written."""
        outer, self._place = self._place, place
        try:
            yield
        finally:
            self._place = outer

    @property
    def is_lenient(self) -> bool:
        """Whether this is the referee's own copy of some notes, which no doubt about a secret need stop."""
        return self.book.is_foreign and not self.for_players

    def _said(self, text: Text, place: Notation | None) -> str:
        unclear = secret_problems(text, self.for_players, lambda at: text.where)
        found = [problem._replace(kind="secret") for problem in unclear]
        for kind in misspelt_marks(text):
            message = f'"{kind}" does not keep text from the players'
            found.append(Problem(message, text.where, 'Did you mean "secret"?', kind="secret"))
        self.problems += [each._replace(severity="warning") for each in found] if self.is_lenient else found
        with collecting(self.problems), self.guard.at(text.where):
            return self.renderer.say(text, place)
        return ""

    def refer(self, name: Text, words: Markup = NOTHING) -> Markup:
        """A cross-reference, worded as given or by the block's title."""
        target = key(name.partition(".")[0])
        if target in self.book.printables:
            with collecting(self.problems), self.guard.at(name.where):
                self.guard.refuse([target], name.where)
                words = words or self.as_title(self.renderer.plain(self.renderer.title(target)))
            name = Text("".join([self.book.title_of(target)[0], *name.partition(".")[1:]]))
        elif target in REPORTS:
            words = words or self.report_title(target)
        elif target not in self.book.broken:
            if link := self._refer_to_heading(name, words):
                return link
            mend = suggest(target, [*self.book.printables, *(self._headings.names() if self._headings else ())])
            self.problems.append(Problem(f'there is no block "{name}" to refer to', name.where, mend, kind="reference"))
        return Markup('<a class="ref" href="#{}">{}</a>').format(name, words)

    def as_title(self, words: str) -> Markup:
        """Plain words, such as the name of a file or of a block."""
        return escape(text_without_leftovers(words) if self.book.model.from_notes else words)

    def _refer_to_heading(self, name: Text, words: Markup) -> Markup | None:
        from dicepress.blocks.chapters.heading_links import all_headings, link_to_heading

        self._headings = self._headings or all_headings(self.book, self.for_players)
        self.links_to_headings += 1
        return link_to_heading(self._headings, name, words)

    def html(self, markdown: str, where: Location) -> Markup:
        """Markdown whose figures are already worked out."""
        markdown = visible_text(markdown, self.for_players)
        may_have_leftovers = self.book.model.from_notes and MAY_HAVE_LEFTOVERS.search(markdown)
        if not MARKS.search(markdown) and not may_have_leftovers:
            return escape(markdown.replace("\n", " "))
        return to_html(
            inline_tokens(markdown),
            lambda token, _: self._leaf(token, where),
            lambda address, words: self.link(address, words, where),
            self.secret_label,
            lambda tokens: self.tidied(tokens, lambda _: where),
        )

    def tidied(self, tokens: "Sequence[Token]", place: Callable[[str], Location]) -> "Sequence[Token]":
        """In notes, the tokens lose any marks that no rule has read. `place` finds such marks, for the warning."""
        if not self.book.model.from_notes:
            return tokens
        tokens, example = without_leftovers(tokens)
        if example:
            self.problems.append(leftover_warning(example, place(example)))
        return tokens

    def _leaf(self, token: "Token", where: Location) -> Markup:
        """A row or a title has room for a picture only as an icon. One that cannot be printed leaves its words."""
        if token.type == "image" and (address := str(token.attrs["src"])).startswith("#"):
            return self.link(address, escape(token.content), where)
        if token.type == "wiki_link" and self.book.model.from_notes and not self.for_players:
            return Markup('<span data-note="{}">{}</span>').format(token.info, plain_text(token.content))
        if token.type not in ("image", "wiki_image"):
            return escape(token.content)
        from dicepress.blocks.picture_tokens import icon_in_text

        return icon_in_text(token, self.book.folder, where, self.problems)

    def link(self, address: str, words: Markup, where: Location) -> Markup:
        """A link to a block or to the web. Any other prints as it was typed, or in notes as its words."""
        if address.startswith("#"):
            return self.refer(Text(unquote(address[1:]), where), words)
        if address.lower().startswith(WEB):
            return Markup('<a href="{}">{}</a>').format(address, words or address)
        if self.book.model.from_notes and words and re.search(r"[A-Za-z][/.][A-Za-z]", address):
            return words
        return Markup("[{}]({})").format(words, unquote(address))


def _with_item_breaks(markdown: str) -> str:
    """A <br> before each line that is a list's item, and two no-break spaces for each list that it is inside."""
    if "\n" not in markdown or not _ITEM_LINE.search(markdown, markdown.index("\n")):
        return markdown
    first, *rest = markdown.split("\n")
    pieces, indents = [first], [0] if _ITEM_LINE.match(first) else []
    for line in rest:
        if item := _ITEM_LINE.match(line):
            indent = len(item[1].expandtabs(4))
            indents = [*(outer for outer in indents if outer < indent), indent]
            pieces.append("<br>" + "&nbsp;&nbsp;" * (len(indents) - 1) + line.lstrip())
        else:
            pieces.append("\n" + line)
    return "".join(pieces)
