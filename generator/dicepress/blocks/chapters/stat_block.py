"""Monsters as other tools write them: the `statblock` fence of Fantasy Statblocks, and Homebrewery's quotations."""

import re
from collections.abc import Sequence

from dicepress.views.blocks import Block, TableView
from dicepress.views.zines import Heading, Item

_ENTRY = re.compile(r"( *(?:- +)?)[\"']?([^\W\d][\w ]{0,30})[\"']?:(?: +(.*))?")
_SETTINGS = {"layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render", "bestiary", "image"}
_SHORT_FORMS = {"ac", "hp", "cr", "hd", "xp"}
_LEAST_ABILITIES = 3


def is_monster(quoted: Sequence[Item]) -> bool:
    """Whether a quotation starts with a name and has a row of abilities."""
    tables = (part for item in quoted if isinstance(item, Block) for part in item.parts if isinstance(part, TableView))
    has_abilities = any(len(table.rows) == 1 and len(table.columns) >= _LEAST_ABILITIES for table in tables)
    return has_abilities and isinstance(quoted[0], Heading)


def _tidied(fenced: str) -> str:
    """YAML as programs write it, with folded strings, type tags and each name after its text, as people write it."""
    text = re.sub(r"\\\n *\\?|!!\w+ (?=\S)|(?m:^---$)", "", fenced).replace("\\n", " ").replace('\\"', '"')
    text = re.sub(r'(?m)^( *- )"([^"\n]*)"$', r"\1\2", text)
    return re.sub(r'(?m)^( *)- ("?desc"?:.*)\n +("?name"?:.*)', r"\1- \3\n\1  \2", text)


def stat_lines(fenced: str) -> tuple[str, list[str]]:
    """The creature's name, and a line for each of its stats and traits. The YAML need not be valid."""
    name, lines = "", list[str]()
    for line in filter(str.strip, _tidied(fenced).split("\n")):
        entry = _ENTRY.fullmatch(line.rstrip())
        indent, key, value = entry.groups("") if entry else (" ", "", line.strip().removeprefix("- "))
        value = re.sub(r"""^(["'])(.*)\1$|^\[(?!\[)(.*)\]$|^[|>]-?$""", r"\2\3", value.strip())
        if not indent and key in ("name", "monster", "creature"):
            # One that is based on another has both names.
            names = (value, name) if key == "name" else (name, value)
            name = "{} ({})".format(*names) if name and name != value else value
        elif key == "name":
            lines.append(f"***{value}.***")
        elif key in ("", "desc") and lines:
            lines[-1] += f" {value}"
        elif key.lower() not in _SETTINGS:
            label = key.upper() if key in _SHORT_FORMS else key.replace("_", " ").capitalize()
            lines.append(f"**{label}** {value}" if label else value)
    return name, lines
