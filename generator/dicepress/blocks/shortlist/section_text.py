"""Trims the text of a note's section to what is worth its room on a screen."""

import re
from itertools import dropwhile

from markupsafe import Markup

from dicepress.blocks.chapters.excerpts import same_words
from dicepress.blocks.shortlist.headings import is_link_back
from dicepress.blocks.shortlist.offers import length_of
from dicepress.markdown.dialects.common import EMPTY_BOX, TICKED_BOX
from dicepress.views.blocks import Aside, Part, Picture, Prose
from dicepress.views.inline import is_bold_label, plain

FEWEST_TERMS = 4
_FEWEST_IN_LIST = 3
_MOST_LINKS = 0.6
_LINK = re.compile(r"<a [^>]*>(.*?)</a>", re.DOTALL)
_TAG_OR_ADDRESS = re.compile(r"(?<!\S)(?:#|https?://)\S+")
_PICTURE_NAME = re.compile(r"(?i)[^.]{1,80}\.(?:png|jpe?g|svg|webp|gif)")
_SAYS_LATER = re.compile(r"(?i)\W{0,4}(?:to ?do|tb[acd]|wip|coming soon|work in progress|placeholder)\W{0,4}|TODO\b.*")


def _is_title(part: Part) -> bool:
    if isinstance(part, Aside):
        return part.kind != "secret" and all(map(_is_title, part.parts))
    return isinstance(part, Prose) and part.style == "heading"


def without_bare_titles(parts: list[Part]) -> list[Part]:
    """The parts without the headings at their end, which have nothing under them."""
    return list(dropwhile(_is_title, reversed(parts)))[::-1]


def take_group_label(parts: list[Part]) -> tuple[Part, ...]:
    """Remove a few bold words from the end of these parts, since they head the table that comes next."""
    is_label = parts and isinstance(parts[-1], Prose) and parts[-1].style == "body" and is_bold_label(parts[-1].html)
    return (parts.pop(),) if is_label else ()


def with_terms_run_in(parts: list[Part], title: Markup) -> list[Part]:
    """A heading that repeats the title goes. Where there are many others, each starts its paragraph, to save room."""
    if parts and isinstance(parts[0], Prose) and parts[0].style == "heading" and same_words(parts[0].html, title):
        parts = parts[1:]
    has_own_labels = any(isinstance(part, Prose) and part.html.startswith(("<b>", "<strong>")) for part in parts)
    if has_own_labels or sum(map(_is_title, parts)) < FEWEST_TERMS:
        return parts
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else None
        if isinstance(last, Prose) and last.style == "heading" and isinstance(part, Prose) and part.style == "body":
            stop = ":" if plain(last.html)[-1:].isalnum() else ""
            joined[-1] = Prose(Markup("<b>{}{}</b> {}").format(last.html, stop, part.html))
        else:
            joined.append(part)
    return joined


def suits_a_screen(part: Part) -> bool:
    """Pictures and code are left for the zine, as are a missing picture's name, a link back and "TODO"."""
    if isinstance(part, Prose):
        words = plain(part.html)
        return (
            bool(words)
            and not _PICTURE_NAME.fullmatch(words)
            and not (is_link_back(words) or _SAYS_LATER.fullmatch(words))
        )
    return not isinstance(part, Picture) and not (isinstance(part, Aside) and part.kind == "code")


def says_something(parts: list[Part]) -> bool:
    """Whether there is more here than headings, tags, links and things to do."""
    texts = [part for part in parts if not isinstance(part, Prose) or part.style not in ("heading", "note")]
    lines = [line for part in texts if isinstance(part, Prose) for line in f"{part.marker}{part.html}".split("<br>")]
    if 2 * sum(map(_is_link_or_task, lines)) >= max(len(lines), len(texts), _FEWEST_IN_LIST):
        return False
    html = " ".join(part.html for part in texts if isinstance(part, Prose))
    links = sum(len(plain(label)) for label in _LINK.findall(html))
    tags = sum(map(len, _TAG_OR_ADDRESS.findall(plain(_LINK.sub("", html)))))
    return links + tags < _MOST_LINKS * length_of(texts)


def _is_link_or_task(line: str) -> bool:
    is_only_links = "<a " in line and not re.search(r"[^\W\d]", plain(_LINK.sub("", line)))
    return is_only_links or any(box in plain(line)[:2] for box in (EMPTY_BOX, TICKED_BOX))
