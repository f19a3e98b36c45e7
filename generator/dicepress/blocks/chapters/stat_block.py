"""Monsters as other tools write them: the `statblock` fence of Fantasy Statblocks, and Homebrewery's quotations."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicepress.views.blocks import Block, TableView
from dicepress.views.zines import Heading, Item

_ENTRY = re.compile(r"( *(?:- +)?)[\"']?([^\W\d][\w -]{0,30})[\"']?:(?: +(.*))?")
# Among bare words a hash is as likely to mean "number", so a comment must follow a whole value or start its line.
_COMMENT = re.compile(
    r"""(?m)^((?:[^:\n]{1,40}:| *+-)(?: ++(?:"[^"\n]*+"|\[[^\n#]*\]|[0-9]++))?) ++# .*+$|^#++ .*+$|^ *+#-.*+$"""
)
# Converters write Dice Roller's code with no backticks, and then the same dice in brackets for the reader.
_BARE_ROLLER = re.compile(
    r"(?<![`\w])dice: ([0-9]*+d[0-9]++(?: ?[-+] ?[0-9]++)?+)(?:(?:\|[a-z]++)++|(?= \())(?: \(([^()\n]{1,40}+)\))?"
)
_LABELLED_VALUE = re.compile(r"""(?m)^( *+- )label: ++["']?([^\W\d][\w ]{0,30}+)["']? *+\n ++value:""")
SETTINGS = {"layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render", "bestiary"}
SETTINGS |= {"image", "img", "state_key"}
_SHORT_FORMS = {"ac", "hp", "cr", "hd", "xp", "pd", "md", "dc"}
_LEAST_ABILITIES = 3


class StatLine(NamedTuple):
    """A line of a fence. `indent` has any dash that starts an item, and `key` is empty if the line has none."""

    indent: str
    key: str
    value: str


def is_monster(quoted: Sequence[Item]) -> bool:
    """Whether a quotation starts with a name and has a row of abilities."""
    tables = (part for item in quoted if isinstance(item, Block) for part in item.parts if isinstance(part, TableView))
    has_abilities = any(len(table.rows) == 1 and len(table.columns) >= _LEAST_ABILITIES for table in tables)
    return has_abilities and isinstance(quoted[0], Heading)


def _tidied(fenced: str) -> str:
    """YAML as programs write it, with folded strings, type tags and each name after its text, as people write it."""
    text = re.sub(r"\\\n *\\?|!!\w+ (?=\S)|(?m:^---$)", "", fenced).replace("\\n", " ").replace('\\"', '"')
    text = _COMMENT.sub(r"\1", text)
    text = re.sub(r'(?m)^( *- )"([^"\n]*)"$', r"\1\2", text)
    text = _LABELLED_VALUE.sub(r"\1\2:", text)
    return re.sub(r'(?m)^( *)- ("?desc"?:.*)\n +("?name"?:.*)', r"\1- \3\n\1  \2", text)


def typed_lines(fenced: str) -> Iterator[StatLine]:
    """The lines that say something, without YAML's quotes and brackets."""
    for line in filter(str.strip, _tidied(fenced).split("\n")):
        entry, bare = _ENTRY.fullmatch(line.rstrip()), line.strip()
        indent, key, value = (
            entry.groups("") if entry else ("- " if bare.startswith("- ") else " ", "", bare.removeprefix("- "))
        )
        value = value.replace("''", "'") if value.startswith("'") and value.strip() != "''" else value
        value = _BARE_ROLLER.sub(lambda dice: dice[2] or dice[1], value)
        yield StatLine(indent, key, re.sub(r"""^(["'])(.*)\1$|^\[(?!\[)(.*)\]$|^[|>]-?$""", r"\2\3", value.strip()))


def stat_label(key: str) -> str:
    words = key.replace("_", " ").split()
    label = " ".join(word.upper() if word in _SHORT_FORMS else word for word in words)
    return label[:1].upper() + label[1:]


def stat_lines(fenced: str) -> tuple[str, list[str]]:
    """The creature's name, and a line for each of its stats and traits. The YAML need not be valid."""
    name, lines = "", list[str]()
    is_in_list = False
    for indent, key, value in typed_lines(fenced):
        follows_item, is_in_list = is_in_list, not key and "-" in indent
        if not indent and key in ("name", "monster", "creature"):
            # One that is based on another has both names.
            names = (value, name) if key == "name" else (name, value)
            name = "{} ({})".format(*names) if name and name != value else value
        elif key == "name":
            lines.append(f"***{value}.***")
        elif key in ("", "desc") and lines:
            needs_comma = follows_item and is_in_list and not lines[-1].endswith(".")
            lines[-1] += f"{',' if needs_comma else ''} {value}"
        elif key == "items" and not value:
            continue
        elif key.lower() not in SETTINGS or (indent and key == "dice"):
            label = stat_label(key)
            lines.append(f"**{label}** {value}" if label else value)
    return name, lines
