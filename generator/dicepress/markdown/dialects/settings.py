"""The words that a site would show from the settings of a component or a template's tag."""

import re
from collections.abc import Callable
from itertools import dropwhile

_SETTING = re.compile(
    r"""(?:(?<![\w:@-])([\w:@-]++) ?= ?)?(?:"([^"]*)"|'([^']*)'|\{(-?[0-9.]+)\}|(?<==)([0-9][\w+-]*+))"""
)
FOR_REFEREE = re.compile(r"\b(?:secrets?|[gd]m|keeper|referee|hidden|private|spoilers?|true|truth|real|twist)\b")
"""A word that keeps a setting or a fact from the players, if its name has it."""
_WITHHELD = "settings whose names mark them as the referee's"
_SHOWN = ("content", "caption", "title", "text", "name", "label", "summary", "description")
_NOT_WORDS = re.compile(
    r"(?i)style|class\w*|\w*id|key|icon|emoji|theme|open|colou?r|align|width|height|alt|lang|layout|sort\w*|param|variant"
    r"|\w*value|markdown|target|collapse|appearance|columns|n(?:col|row)s?|group|number|dir|[:@].*|\w+-.*"
)


_BARE_TAG = re.compile(r"\{(?:\{[<%]|%-?) ?([\w-]++) ([^=<>%{}]++)(?:[>%]\}|%)\}")
# What these are given is a name for the site's own use.
_FOR_THE_SITE = re.compile(
    r"(?i).*(?:include|icon|emoji|tube|video|embed|render|import).*|vimeo|tweet|twitter|x|instagram|gist|spotify|fa\w?"
    r"|param|toc|children|section|highlight|tabs|layout|block|anchor|seo|cycle|increment|decrement|avatar|feed_meta"
)
_ADDRESS = re.compile(r"^[/#.]|://|\.[a-z]{2,4}\b")


def words_without_names(tag: str, closed: set[str]) -> str:
    """`{{< roll 2d6 >}}` as "2d6". In a tag that is `closed` round other words, lower case is a style."""
    found = _BARE_TAG.fullmatch(tag)
    if not found or _FOR_THE_SITE.fullmatch(found[1]):
        return ""
    given = ["".join(each) for each in re.findall(r'"([^"]*)"|([^\s"]+)', found[2].rstrip(" -/"))]
    words = [each for each in given if " " in each or not _ADDRESS.search(each)]
    if found[1] in closed:
        words = list(dropwhile(lambda each: each.islower() and " " not in each, words))
    return " ".join(words)


def words_in_settings(tag: str, leave_out: Callable[[str, str], str]) -> str:
    """`name="Eel" hp="4" class="wide"` as "Eel, hp: 4". A tag with no quoted value or number has none."""
    if not re.search(r"""["']|=[0-9]""", tag):
        return ""
    said = []
    for name, *given in _SETTING.findall(tag):
        value = "".join(given).strip()
        if FOR_REFEREE.search(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).lower()):
            # No mark can be put on it, since secrets are found before this is read.
            if value.lower() not in ("", "true", "false"):
                leave_out(_WITHHELD, value)
            continue
        is_address = " " not in value and re.search(r"^[/#]|://|\.[a-z]{2,4}$", value)
        is_style = _NOT_WORDS.fullmatch(name) or (name in ("type", "size") and not value[:1].isupper())
        if value and (name in _SHOWN or (not name and value[0].isupper() and not is_address)):
            said.append(value)
        elif name and value and not is_address and not is_style:
            said.append(f"{name.replace('_', ' ')}: {value}")
    return ", ".join(said)
