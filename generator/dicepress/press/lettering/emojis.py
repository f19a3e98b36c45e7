"""Emoji in a text, and their names. The table of them is loaded only for a text that needs it."""

import re
from collections.abc import Iterator
from unicodedata import category
from unicodedata import name as unicode_name

_LANGUAGES_WITH_NAMES = ("de", "es", "fr", "it", "pt")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0020-\U000e007f]+")
_UNUSUAL_RUN = re.compile("[#*0-9]?[\u00a9\u00ae\u200d-\u3299\ufe0f\U0001f000-\U000e007f]+")


def emoji_in(text: str) -> Iterator[tuple[int, str]]:
    """Each emoji, with where it starts. A sequence, such as a flag or a hand with a skin tone, is one."""
    from emoji import emoji_list

    for run in _UNUSUAL_RUN.finditer(text):
        for found in emoji_list(run[0]):
            yield run.start() + found["match_start"], found["emoji"]


def is_shown_as_picture(cluster: str) -> bool:
    """Whether Pango looks for it in the emoji font first. A symbol that is also text, such as ⚔, it does not."""
    from emoji import EMOJI_DATA, STATUS

    return len(cluster) > 1 or EMOJI_DATA[cluster]["status"] != STATUS["unqualified"]


def is_private(cluster: str) -> bool:
    """Whether it is in the range for private use that icon fonts and Word's symbols have. It has no name."""
    return "\ue000" <= cluster[0] <= "\uf8ff"


def is_picture(cluster: str) -> bool:
    from emoji import is_emoji

    return len(cluster) > 1 or category(cluster) == "So" or is_emoji(cluster) or is_emoji(f"{cluster}\ufe0f")


def name_of_picture(cluster: str, language: str) -> str:
    """What prints in place of an emoji or another picture, such as "[pushpin]". Any other character gets its code."""
    from emoji import demojize, is_emoji

    if not is_picture(cluster):
        return f"[U+{ord(cluster):04X}]"
    if not is_emoji(cluster):
        return f"[{unicode_name(cluster, 'symbol').lower()}]"
    base = language.partition("-")[0]
    name = demojize(cluster, delimiters=("", ""), language=base if base in _LANGUAGES_WITH_NAMES else "en")
    if name == cluster:
        name = demojize(cluster, delimiters=("", ""))
    is_country = _FLAG.fullmatch(cluster) and base not in _LANGUAGES_WITH_NAMES
    return f"[{'flag: ' if is_country else ''}{name.replace('_', ' ')}]"
