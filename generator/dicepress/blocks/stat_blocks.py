"""Stat blocks."""

from markupsafe import Markup

from dicepress.blocks.text import text_parts
from dicepress.blocks.writer import Writer
from dicepress.problems import Text
from dicepress.rulebook.models.stat_blocks import StatBlock
from dicepress.views.blocks import Part, Prose
from dicepress.views.forms import Score, Scores

_BETWEEN = Markup('<span class="quiet between">\xa0·</span> ')
# A label or value of up to this many characters is kept on one line.
_SHORT = 12


def stat_parts(writer: Writer, name: Text, model: StatBlock) -> list[Part]:
    """What comes before the block's text."""
    parts: list[Part] = []
    # A block with a row of scores is in the long form, which has a line for each stat. Notes save the paper.
    between = Markup("<br>") if model.scores and not writer.book.model.from_notes else _BETWEEN
    if subtitle := writer.inline(model.subtitle):
        parts.append(Prose(Markup("<i>{}</i>").format(subtitle), "note"))
    if stats := _run_in(_shown(writer, model.stats), between):
        parts.append(Prose(stats))
    if scores := _shown(writer, model.scores):
        parts.append(Scores(tuple(scores)))
    if details := _run_in(_shown(writer, model.details), between):
        parts.append(Prose(details))
    return parts


def stat_line(writer: Writer, name: str) -> Markup:
    """All of a stat block's figures as one line without its title. One with no figures gives its first paragraph."""
    model = writer.book.printable(name)[1]
    assert isinstance(model, StatBlock)
    writer.guard.refuse([name])
    line = _run_in([stat for stats in (model.stats, model.scores, model.details) for stat in _shown(writer, stats)])
    if line:
        return line
    paragraphs = (part for part in text_parts(writer, model.text) if isinstance(part, Prose) and part.style == "body")
    return next((paragraph.html for paragraph in paragraphs), line)


def _shown(writer: Writer, stats: dict[Text, Text]) -> list[Score]:
    """A stat whose label or value is wholly secret is left out for the players."""
    shown = []
    for label, value in stats.items():
        stat = Score(writer.inline(label), writer.inline(value))
        is_hidden = (label and not stat.label.strip()) or (value and not stat.value.strip())
        if not is_hidden:
            shown.append(stat)
    return shown


def _run_in(stats: list[Score], between: Markup = _BETWEEN) -> Markup:
    written = []
    for stat in stats:
        label, value = _unbroken(stat.label), _unbroken(stat.value)
        written.append(Markup("<b>{}</b>\xa0{}").format(label, value) if label else value)
    return between.join(written)


def _unbroken(html: Markup) -> Markup:
    return html.replace(" ", "\xa0") if len(html) <= _SHORT and "<" not in html else html
