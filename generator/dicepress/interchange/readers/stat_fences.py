"""The `statblock` fence of Obsidian's Fantasy Statblocks as a stat block. Its YAML need not be valid."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode

from dicepress.blocks.chapters.stat_block import SETTINGS, StatLine, stat_label, typed_lines
from dicepress.interchange.found import ImportedMonster
from dicepress.rulebook.models.stat_blocks import MOST_STATS

# The plug-in gives a list of six scores these labels.
_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_NAMES = ("name", "monster", "creature")
_KINDS = ("size", "type", "subtype", "alignment")
_BONUSES = ("saves", "skillsaves")
_OTHER_LABELS = {"skillsaves": "skills", "ac_class": "ac", "hit_dice": "hd"}
_LONGEST_STAT = 100
# The fences of Initiative Tracker and the like hold names and values, as those of Fantasy Statblocks do.
_LISTS_OF_STATS = ("statblock", "encounter", "encounter-table", "statblock-table", "itemcard", "spellcard")
_STAT = re.compile(r"\w[\w ]{0,30}:(?: |$)|[ -]|$")
LANGUAGES = re.compile(
    r"(?i)te?xt|plain\w*|ya?ml|toml|ini|json\w*|md|mdx|markdown|html|xml|s?css|[jt]sx?|\w+script|py|python|\w*sh|shell"
    r"|console|diff|r|ruby|lua|rust|go|c|cpp|csharp|java|sql|(?:la)?tex|make\w*|docker\w*|http|anydice"
)
"""The names of fences that hold code or data, and are no plug-in's."""


@dataclass
class _Field:
    """A key at the margin, with its value and the lines under it."""

    key: str
    value: str
    below: list[StatLine] = field(default_factory=list)


def holds_stats(fence: SyntaxTreeNode) -> bool:
    """Whether a fence is a list of names and values for some plug-in, known or not."""
    kind, lines = fence.info.partition(" {")[0].strip(" :"), fence.content.strip().split("\n")
    is_for_plug_in = re.fullmatch(r"[A-Za-z][\w-]*", kind) and not LANGUAGES.fullmatch(kind)
    return kind in _LISTS_OF_STATS or bool(is_for_plug_in and all(map(_STAT.match, lines)) and ":" in lines[0])


def holds_monster(node: SyntaxTreeNode) -> bool:
    """Whether a block is a fence of Fantasy Statblocks, or of another game's plug-in that starts with a name."""
    kind = node.info.strip(" :") if node.type == "fence" else ""
    if not kind or kind in _LISTS_OF_STATS:
        return kind == "statblock"
    return node.content.lstrip().startswith("name:") and holds_stats(node)


def read_stat_fence(fenced: str, monster: ImportedMonster, prose: Callable[[str], str]) -> None:
    """Short fields become its stats, or its details if they follow its scores. Traits and long fields are its text."""
    fields = _fields(fenced)
    names, kinds = (_taken(fields, keys) for keys in (_NAMES, _KINDS))
    # One that is based on another has both names.
    monster.title = prose(names[0] + "".join(f" ({name})" for name in names[1:2] if name != names[0]) if names else "")
    monster.subtitle = prose(" ".join(kinds[:2]) + "".join(f", {kind}" for kind in kinds[2:])).replace(", (", " (")
    sections: list[str] = []
    for each in fields:
        label = prose(stat_label(_OTHER_LABELS.get(each.key, each.key)))
        has_sentences = any(not line.key and "-" in line.indent and line.value.endswith(".") for line in each.below)
        if has_sentences or any(line.key in ("name", "desc") for line in each.below):
            paragraphs = list(filter(None, map(prose, [each.value, *_traits(each.below)])))
            if each.key == "traits":
                monster.text += paragraphs
            else:
                sections += [f"### {label}", *paragraphs]
            continue
        value = prose(_on_one_line(each))
        scores, stats = value.split(", "), monster.details if monster.scores else monster.stats
        if each.key.endswith("stats") and len(scores) == len(_ABILITIES) and _are_scores(scores) and not monster.scores:
            monster.scores = dict(zip(_ABILITIES, scores, strict=True))
        elif len(value) > _LONGEST_STAT or (value and (label in stats or len(stats) == MOST_STATS)):
            monster.text.append(f"**{label}** {value}" if label else value)
        elif value:
            stats[label] = value
    # What has no heading comes first, so as not to seem part of a section.
    monster.text += sections


def _fields(fenced: str) -> list[_Field]:
    fields: list[_Field] = []
    for line in typed_lines(fenced):
        if not line.indent or not fields:
            fields.append(_Field(line.key, line.value))
        else:
            fields[-1].below.append(line)
    return [each for each in fields if each.key.lower() not in SETTINGS]


def _taken(fields: list[_Field], keys: tuple[str, ...]) -> list[str]:
    """Remove the fields with these keys, and give their values in the order of the keys."""
    values = [_on_one_line(each) for key in keys for each in fields if each.key == key]
    fields[:] = [each for each in fields if each.key not in keys]
    return list(filter(None, values))


def _are_scores(values: list[str]) -> bool:
    return all(re.fullmatch(r"[-+]?[0-9]{1,3}|\\?[-—–]|null", value) for value in values)


def _on_one_line(entry: _Field) -> str:
    """A field's value, with the items of any list under it set apart by commas."""
    words = re.sub(r"(?<=[0-9]),(?=[-+0-9])", ", ", entry.value) if entry.key.endswith("stats") else entry.value
    for line in entry.below:
        sign = "+" if entry.key in _BONUSES and line.value.isdigit() else ""
        item = f"{stat_label(line.key)} {sign}{line.value}".strip()
        is_new_item = bool(line.key) or "-" in line.indent
        words += f"{',' if words and is_new_item else ''} {item}"
    return words.strip()


def _traits(lines: list[StatLine]) -> list[str]:
    """A paragraph for each item of a list, with its name run in."""
    traits: list[str] = []
    for line in lines:
        if not traits or ("-" in line.indent and (line.key or line.indent == lines[0].indent)):
            traits.append("")
        if line.key == "name" and line.value:
            traits[-1] = f"***{line.value.removesuffix('.')}.*** {traits[-1]}"
        elif line.key in ("", "name", "desc", "text"):
            traits[-1] += f" {line.value}"
        elif line.value:
            traits[-1] += f" {stat_label(line.key)}: {line.value}"
    return traits
