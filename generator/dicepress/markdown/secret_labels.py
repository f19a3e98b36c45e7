"""Gives a mark to each passage of some notes that its author has labelled as secret. secrets.py does the rest."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from dicepress.markdown.comments import CODE, find_comments, masked
from dicepress.markdown.fences import BOX_FENCE, fence_kind, fence_title
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.label_words import (
    HINT,
    PLAYER,
    bare,
    is_about_secrets,
    is_label,
    is_secret_name,
    is_secret_title,
    names_referee,
)
from dicepress.markdown.labelled_passages import FIELD, OPEN_PASSAGE, SECRET_FILE, SECRET_PASSAGE, is_item
from dicepress.markdown.rules.box import box_marker
from dicepress.markdown.secrets import MARK
from dicepress.markdown.typed_lines import TypedLine, heading_level, line_at, lines_after
from dicepress.markdown.typed_marks import says_file_is_secret, with_marks_restored

_CALLOUT = re.compile(r"\[!([^\]|]*)(?:\|([^\]]*))?(?:\]|$)[-+]?(.*)")
_INDENTED_BOX = re.compile(r"(?:!!!|\?\?\?\+?) ?([\w-]+)(.*)")
_CURLY_BOX = re.compile(r"\{\{ ?([\w,-]+)")
_CLASSES = re.compile(r"""(?i)<\w+\s[^<>]{0,500}?\bclass\s*=\s*["']?([\w -]{1,200}+)[^<>]{0,500}>""")
_SUMMARY = re.compile(r"(?i)<summary[^<>]*>(.*?)(?:</summary>|$)")
_TAG = re.compile(r"(?<![\w&/(\[#{])#([^\W\d][\w/-]*)")
# As Discord hides words, and as Reddit does.
_SPOILER = re.compile(r"(?<![^\s(])\|\|[^\s|][^|]{0,2000}(?<!\s)\|\|(?![^\s.,;:!?)])|(?<!\S)>![^\n<>\[]{1,2000}!<")
_EMPHASIS = r"(?:[*_]{1,3}|<(?:b|i|u|strong|em)>)"
# A label starts a text, a sentence or some brackets. A colon, a dash or the end of its emphasis or brackets ends it.
_OPENING = re.compile(
    rf"(?:^|(?<=[.!?;,] )|(?<=\[[ x]\] )|(?<=<br>)|(?<=<p>)|(?<=\S\t)|(?<= )(?=\\?[(\[]|{_EMPHASIS}|[A-Z]{{2}}))"
    rf"(?=(?P<lead>(?:[^\w\s<]|_|{_EMPHASIS}|(?<=[^\x00-\x7f]) ){{0,8}})"
    r"(?P<words>\w[\w '’/&-]{0,40}?(?: \([\w ]{1,20}\))?)"
    r"(?P<end>(?:[*_]|</\w+>)*(?: ?:|：| \\?[-–—] |—)|[.!]?(?:[*_]{2}|</(?:b|strong)>|\\?[)\]](?![(\]]))))"
)
_SHOUTED = re.compile(r"[\W_]{0,6}(SECRET|SPOILERS?|[GD]M[ -](?:ONLY|NOTES?))[!.*_]* (?![A-Z]{2}|doors?\b)")
_EXAMPLE = re.compile(
    r"(?i)(?<!for )example|of play|(?<!zum )beispiel|(?<!por )e[jx]emplo|(?<!par )exemple|(?<!per )esempio"
)
_NAME_OR_NUMBER = re.compile(r"[\W_]*(?:(?<=[-+−–])[0-9].{0,40}|[0-9]+|(?:[A-Z][a-z]+ ?){1,2})[\s*_\\]*")
_TRAILING = re.compile(r"(?: +#+| *\{[#:.][^{}]*\}| +\^[\w-]+|\\)? *$")
# In code, a label may also open a cell, a quoted string, or what follows a key or a date.
_PARTS_OF_CODE = re.compile(r'["|`]|(?<=\]) |^[\W_]+|(?<=^iv-ooc):')
_NAMED_PART = re.compile(r"[- ]*name: *(.+)")
_TRUE = ("true", "yes")
_MOST_NESTED = 8
_NEARBY = 1500
_LONGEST_TITLE = 60
_LONGEST_LINE = 20_000


def with_labels_marked(text: str, is_markdown: bool = True) -> str:
    """Some notes, line for line, with real marks for what is labelled secret or was typed in a word processor."""
    text = with_marks_restored(text, is_markdown)
    if not HINT.search(text.lower()) and not _SPOILER.search(text):
        return text
    comments, is_file_secret = list(find_comments(text)), _has_secret_settings(text)
    shown, places = _prose_of(text, comments), set(_places_in_code(text, comments))
    start = 0
    for typed, words in zip(text.split("\n"), shown.split("\n"), strict=True):
        if (HINT.search(words.lower()) or "||" in words or "!<" in words) and not _is_marked(typed):
            line = line_at(shown, start)
            is_file_secret = is_file_secret or _is_line_of_secret_tags(line.text)
            places.update(_places_for_marks(shown, line))
        start += len(typed) + 1
    pieces, at = [], 0
    for place, space in sorted(places):
        if not text.endswith(SECRET_PASSAGE, 0, place):
            pieces += [text[at:place], space, SECRET_PASSAGE]
            at = place
    text = _CLASSES.sub(_with_secret_class, _with_secret_fences("".join([*pieces, text[at:]])))
    return as_secret_file(text) if is_file_secret else text


def _is_marked(line: str) -> bool:
    return SECRET_PASSAGE in line or OPEN_PASSAGE in line


def as_secret_file(text: str) -> str:
    """The mark goes last, so that every line keeps its number."""
    return text if SECRET_FILE in text or OPEN_PASSAGE in text.rstrip()[-30:] else f"{text}\n\n{SECRET_FILE}\n"


def is_secret_path(path: PurePath) -> bool:
    """Whether a file, or a folder on this path to it, is named as the referee's."""
    return any(map(is_secret_name, (*path.parent.parts, path.stem)))


def has_secret_class(tag: str) -> bool:
    """Whether a tag of HTML has a class such as `gm-only` or `spoiler`."""
    found = _CLASSES.match(tag)
    return found is not None and any(map(is_secret_name, found[1].split()))


def _with_secret_class(tag: re.Match[str]) -> str:
    if MARK.match(tag[0]) or not has_secret_class(tag[0]) or tag.string[tag.start() - 1 : tag.start()] in ("`", "\\"):
        return tag[0]
    classes = re.compile(r"""(?i)\bclass\s*=\s*(?:["']([^"']*)["']|([\w-]+))""")
    return classes.sub(lambda found: f'class="secret {found[1] or found[2]}"', tag[0], count=1)


def labels_in(words: str) -> Iterator[tuple[int, str]]:
    """Where each label that opens some words starts in a line or a cell, and the label itself."""
    if not HINT.search(words.lower()):
        return
    if shouted := _SHOUTED.match(words):
        yield 0, shouted[1]
    for found in _OPENING.finditer(words, 0, _LONGEST_LINE):
        label, lead, end = found["words"], found["lead"], found["end"]
        has_colon = end.endswith((":", "："))
        if lead.endswith("[[") or "](" in lead or words[found.end("end") :].startswith("//"):
            continue
        heads_sentence = words.endswith((". ", "! ", "? "), 0, found.start()) and end.rstrip().endswith(tuple("-–—"))
        stands_out = lead.endswith(("(", "[")) or end[0] in ".!" or label.isupper() or heads_sentence
        if not has_colon and found.start() and not stands_out:
            continue  # As in "a **secret** door".
        if not has_colon and end[0] not in ".!" and end[-1] in "*_>" and words[found.end("end") :][1:2].islower():
            continue  # As in "**Secret** doors are found on a 1".
        is_in_sentence = not lead and words[max(found.start() - 2, 0) : found.start()].strip().isalnum()
        is_address = names_referee(label) and has_colon and not is_in_sentence
        if is_address and _NAME_OR_NUMBER.fullmatch(words, found.end("end")):
            continue  # As in the credit "GM: Danny", and the dice modifier "DM: +2".
        if is_address or is_label(label) or any(map(is_label, label.split("("))):
            yield found.start(), label


def _prose_of(text: str, comments: list[tuple[int, int]]) -> str:
    """The text with its front matter, comments and code masked."""
    code = (found.span() for found in _code_in(text, 0, len(text)))
    return masked(text, [(0, len(front_matter(text).text)), *comments, *code])


def _code_in(text: str, start: int, end: int, depth: int = 0) -> Iterator[re.Match[str]]:
    """Inline code, and the fences that are not boxes, from within boxes too."""
    for code in re.compile(CODE).finditer(text, start, end):
        if not BOX_FENCE.match(code[0].lstrip("> ")):
            yield code
        elif depth < _MOST_NESTED:
            yield from _code_in(text, line_at(text, code.start()).end, text.rfind("\n", 0, code.end()), depth + 1)


def _has_secret_settings(text: str) -> bool:
    matter = front_matter(text)
    if matter.secret:
        return False
    for key, value in matter.fields.items():
        if value.lower() in _TRUE and is_secret_name(key):
            return True
        if key in ("publish", "dg-publish") and value.lower() == "false":
            return True
        if key in ("tags", "tag", "audience", "visibility", "access") and any(map(_is_secret_tag, value.split(","))):
            return True
    return _tells_secret(matter.title) or says_file_is_secret(text)


def _is_secret_tag(tag: str) -> bool:
    return any(map(is_secret_name, tag.split("/")))


def _is_line_of_secret_tags(words: str) -> bool:
    rest = bare(_TAG.sub("", words))
    return rest in ("", "tags") and any(map(_is_secret_tag, _TAG.findall(words)))


def _places_for_marks(text: str, line: TypedLine) -> Iterator[tuple[int, str]]:
    """Where this line needs marks, each with the space that goes before it."""
    words = line.text
    is_row = words.startswith("|") and not (_SPOILER.match(words) and words.count("|") == 4)
    if is_row or words.startswith(("<tr", "<table", "<thead", "```", "~~~", "title:", "^")) or MARK.match(words):
        return
    if _heads_secret(text, line):
        yield _end_of(text, _holder(text, line)), " "
        return
    typed = text[line.start : line.end]
    offset = line.start + max(typed.find(words[:8]), 0)
    if heading_level(text, line) or (" | " in words and "|" in line_at(text, line.start - 1).text):
        return
    if spoiler := _SPOILER.search(text, line.start, line.end):
        yield spoiler.start(), ""
    for at, label in labels_in(text[offset : line.end]):
        if names_referee(label) and _is_in_dialogue(text, line):
            continue
        is_bracketed = re.match(r"[(\[][^)\]]*:[^)\]]*\w", words)
        is_afterword = re.fullmatch(r"\W*[\w '’]+[.!]*\\?[)\]]\W*", text[offset + at : line.end])
        if (at or is_bracketed) and not is_afterword:
            yield offset + at, ""
        else:
            yield _end_of(text, _holder(text, line)), " "
            return


def _heads_secret(text: str, line: TypedLine) -> bool:
    """Whether a line is a heading, a toggle or the opening of a box, whose name or title is a label."""
    words = line.text
    if level := heading_level(text, line):
        is_labelled = _tells_secret(words) or any(map(_is_secret_tag, _TAG.findall(words)))
        return not MARK.search(words) and (is_labelled or (level > 1 and is_about_secrets(words)))
    if callout := _CALLOUT.match(words):
        return is_secret_name(callout[1]) or is_secret_name(callout[2] or "") or is_secret_title(callout[3])
    if box := box_marker(words):
        return is_secret_name(box.kind) or is_secret_title(box.title)
    if indented := _INDENTED_BOX.match(words):
        return is_secret_name(indented[1]) or is_secret_title(indented[2])
    if curly := _CURLY_BOX.match(words):
        return any(map(is_secret_name, curly[1].split(",")))
    if summary := _SUMMARY.search(words):
        return is_secret_title(summary[1])
    if any(map(_is_secret_tag, _TAG.findall(words))):
        return not _is_line_of_secret_tags(words)
    return "[" not in words[1:] and "](" not in words and is_label(words)


def _tells_secret(heading: str) -> bool:
    """Whether a title is a label, or has one further on, as `Tom (secret: a wolf)` has. `GM:` is a credit there."""
    starts = (at for at, label in labels_in(heading) if not names_referee(label))
    return is_secret_title(heading) or any(bare(heading[:at]) and re.search(r":\W+\w", heading[at:]) for at in starts)


def _holder(text: str, line: TypedLine) -> TypedLine:
    """The line that opens the aside or toggle of which this one is the first to have words, or else this line."""
    above = line
    while above.start and line.start - above.start < _NEARBY and not is_item(text, line):
        above = line_at(text, above.start - 1)
        if re.fullmatch(r"(?i)<(?:aside|details)\b[^<>]*>", above.text):
            return above
        if bare(above.text) or above.text.startswith("</"):
            break
    return line


def _end_of(text: str, line: TypedLine) -> int:
    """The end of a line's words, before any mark that has to come last."""
    trailing = _TRAILING.search(text, max(line.start, line.end - 200), line.end)
    return trailing.start() if trailing else line.end


def _is_in_dialogue(text: str, line: TypedLine) -> bool:
    """Whether a line that starts `GM:` is a turn in an example of play, in which others speak too."""
    before = text[max(line.start - _NEARBY, 0) : line.start]
    heading = before.rfind("\n#")
    before, after = before[max(heading, 0) :], text[line.end : line.end + _NEARBY].partition("\n#")[0]
    fields = (FIELD.match(each.lstrip("> -")) for each in f"{before}\n{after}".split("\n"))
    turns = [(bare(field[1]), field.string[field.end() :]) for field in fields if field]
    if all(names_referee(speaker) for speaker, _ in turns):
        return False
    if any(_EXAMPLE.search(each) for each in before.split("\n") if len(each) < _LONGEST_TITLE):
        return True
    return any(PLAYER.fullmatch(speaker) and re.search(r"\w \w.*[.?!]", said) for speaker, said in turns)


def _places_in_code(text: str, comments: list[tuple[int, int]]) -> Iterator[tuple[int, str]]:
    """A label hides all of its fence, and inline code with what follows it. Plug-ins print either as text."""
    for code in _code_in(masked(text, comments), 0, len(text)):
        if not HINT.search(code[0].lower()):
            continue
        opener = line_at(text, code.start())
        if _is_marked(text[opener.start : opener.end]):
            continue
        if code["fence"]:
            if _is_labelled_fence(code[0]):
                yield opener.end, " "
        elif not opener.text.startswith("|") and _has_labelled_words(code[0].strip("`")):
            yield code.start(), ""


def _is_labelled_fence(fenced: str) -> bool:
    for line in lines_after(fenced, line_at(fenced, 0)):
        if HINT.search(line.text.lower()):
            named = _NAMED_PART.fullmatch(line.text)
            titles = [named[1]] if named else line.text.split("|")[1:]
            if any(_places_for_marks(fenced, line)) or _has_labelled_words(line.text) or any(map(is_label, titles)):
                return True
    return False


def _has_labelled_words(code: str) -> bool:
    """A referee who only speaks is no label here, and nor is a label that is only quoted, with no words after it."""
    return any(
        not names_referee(label) and len(bare(part[at:]).split()) > len(bare(label).split())
        for part in _PARTS_OF_CODE.split(code)
        for at, label in labels_in(part.strip())
    )


def _with_secret_fences(text: str) -> str:
    """A box such as `ad-gm` becomes `ad-secret`."""

    def renamed(line: re.Match[str]) -> str:
        fence = BOX_FENCE.fullmatch(line[2].rstrip())
        if not fence or MARK.match(line[2]):
            return line[0]
        kind, title = fence_kind(fence), fence_title(fence)
        is_secret = is_secret_name(kind) or _tells_secret(title) or _tells_secret(line[3] or "")
        return f"{line[1]}{fence[1]}ad-secret {title}".rstrip() if is_secret else line[0]

    return re.sub(r"(?m)^([> ]*)((?:```|~~~).+)(?=(?:\n[> ]*\w+:.*){0,3}?\n[> ]*title:(.*)|)", renamed, text)
