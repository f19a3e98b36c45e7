"""Links whose brackets Markdown would print: those that lead nowhere, are mistyped, or hold brackets themselves."""

import re
from urllib.parse import quote

from dicepress.markdown.links import link_words
from dicepress.markdown.translation import InlineMark, Translator, silent, wrapped

PICTURE_SUFFIX = r"\.(?:png|jpe?g|svg|webp|gif|bmp|tiff?)"
_MANY_LINKS = 3
_STEM = 4
_WEB = r"https?://[^\s\[\]]++"
_UNCLOSED_ADDRESS = r"https?://[^\s()]++|[/#][^\W\d][\w/#-]*+(?=[,.]? )"
# What is in round brackets is no address if it has no sign of one, holds a wiki link, or starts with several words.
_REMARK = r"[^()/#.\n]*+\)|[^()\[\n]{0,300}+\[\[|(?:[^\W\d]++,? ){2}(?![^()\n]{0,300}?\.md\))"
_LABEL = r"((?:[^\[\]]|\[[^\[\]]*\]){1,500}+)"


def _reference(found: re.Match[str], translator: Translator) -> str | None:
    """`[words][name]`. A site may define the name in another file, but `[Fire][Magic]` may be the author's own text."""
    words, name = found[1], found[2]
    if address := translator.address(name or words):
        return f"[{translator.translate(words)}]({address})" if "\n" in words else None
    is_id = re.fullmatch(r"[a-z][a-z0-9]*+(?:[-_][a-z0-9]++)++", name)
    is_short_name = name.isdigit() or (name.isalnum() and name.islower() and translator.has_addresses)
    # Pandoc links to a heading by its words, as in `[Zombies][Status: Zombie]`.
    repeats_words = (len(words) >= _STEM and words[:_STEM] in name) or name.endswith(f" {words}")
    is_link = not name or is_id or repeats_words or (is_short_name and " " in words.strip())
    is_link = is_link or translator.text.count("][]") >= _MANY_LINKS
    is_in_a_row = found.string.startswith("[", found.end())
    is_tick = not is_id and not re.search(r"\w\w|[^\W\dxXoO]", words)
    return translator.translate(words) if is_link and not is_tick and not is_in_a_row else None


def _shortcut(found: re.Match[str], translator: Translator) -> str | None:
    """`[name]` or `![name]` alone, where the name stands for an address and not for a variable's value."""
    address = translator.address(found[1])
    is_address = re.search(r"^#|/|\.[a-z]{2,4}\b", address) and not address.startswith("data:")
    return f"[{translator.translate(found[1])}]({address})" if is_address else None


def _undefined_picture(found: re.Match[str], translator: Translator) -> str | None:
    if translator.address(found[2]):
        return None
    return found[1] + translator.leave_out("pictures whose address is not given", found[0])


def _with_inner_brackets(found: re.Match[str], translator: Translator) -> str | None:
    """Obsidian allows `![[Cave [30x20].png]]`."""
    if "[" not in found[2] or (found[2].startswith("[") and not found[1]):
        return None
    target, _, label = found[2].replace("\\|", "|").partition("|")
    if found[1] and re.search(f"(?i){PICTURE_SUFFIX}$", target):
        return f"![]({quote(target)})"
    return translator.translate(label or link_words(target))


def _picture(found: re.Match[str], _: Translator) -> str:
    return f"![]({quote(found[1])})"


def _half_link(found: re.Match[str], translator: Translator) -> str | None:
    return translator.translate(found[1] or "") if translator.has_broken_link else None


def _to_the_web(found: re.Match[str], _: Translator) -> str:
    return f"[{found[2] or found[1]}]({found[1]})"


def _unopened(found: re.Match[str], _: Translator) -> str | None:
    before = found.string[max(found.start() - 2000, 0) : found.start()]
    return "" if before.count("[") <= before.count("]") else None


NOTES_MARKS = (
    InlineMark("!", r"!\[([^\[\]\n]*)\]\[([^\[\]\n]+)\]", _undefined_picture),
    InlineMark("[", rf"(?<![!\[\]])\[(?![\[^]){_LABEL}\]\[([^\[\]\n^]{{0,80}})\](?!\()", _reference),
    InlineMark("[", r"(?<![\[\]])\[([^\[\]\n^]{1,80})\](?![\[(:{])", _shortcut),
    # A plug-in that links names may link one again each time that it runs.
    InlineMark("[", r"(?<!\[)\[{4,}+([^\[\]\n]++)\]{4,}+", lambda found, _: f"[[{found[1]}]]"),
    InlineMark("![", r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\]){1,500}+)\]\](?!\()", _with_inner_brackets),
    # The name of a picture may have a bracket with no partner.
    InlineMark("!", rf"(?i)!\[\[([^\[\]|\n]{{1,100}}+\][^\[\]|\n]{{1,100}}?{PICTURE_SUFFIX})\]\]", _picture),
    InlineMark("[!", r"!\[\[ *+\\?\|[^\[\]\n]*+\]\]|!?\[\[ *\]\]", silent),
    InlineMark("[", r"(?<!!)\[\[\\?\|([^\[\]\n]++)\]\]", wrapped("{}")),
    # A web address in a wiki link, and a link whose two halves have changed places.
    InlineMark("[", r"""(?<!!)\[\[(https?://[^\s\[\]|\\]++)(?:(?: |\\?\|)"?([^\[\]\n"]++)"?)?\]\]""", _to_the_web),
    InlineMark(
        "[", rf"(?<!!)\[({_WEB}|[^\s\[\]]+\.md)\]\(([^()/.\n]+ [^()/.\n]+)\)", lambda to, _: f"[{to[2]}]({to[1]})"
    ),
    # A wiki link with a remark straight after it.
    InlineMark("[", rf"(?<!!)(\[\[[^\[\]\n]+\]\])\((?={_REMARK})", lambda found, _: f"{found[1]}\\("),
    # A wiki link that lacks one end, or half of one.
    InlineMark("[", r"(?<!!)\[\[([^\W\d][^\[\]\n|]{0,200})\](?![\](\[])(?![^\[\n]*\])", lambda to, _: f"[[{to[1]}]]"),
    InlineMark("!", rf"(?i)!\[ ?\[([^\[\]\n]{{1,200}}?{PICTURE_SUFFIX})\](?![\](\[])", lambda to, _: f"![[{to[1]}]]"),
    InlineMark("[", r"(?<!\[)\[\[(?=[^\W\d][^\[\]]{0,2000}+(?:\[|\Z))", silent),
    InlineMark("]", r"(?<=[\w.!?])\]\]", _unopened),
    # One end of a link that a clipper put round whole paragraphs.
    InlineMark("[", r"\A\[\Z|(?<![!\]])\[([^\[\]\n]{1,200}+)\]\(\Z", _half_link),
    # A link with a space before its address, with the wrong brackets, or with no last bracket.
    InlineMark("]", r"\] \((https?://[^\s()]+|[^\s()]+\.md(?:#[^\s()]*)?)\)", lambda found, _: f"]({found[1]})"),
    InlineMark("]", r"\]\[(https?://[^\s\[\]]+)\]", lambda found, _: f"]({found[1]})"),
    InlineMark("(", r"(?<!\S)\(([^()\n]{1,200})\)\[(https?://[^\s\[\]]+)\]", lambda to, _: f"[{to[1]}]({to[2]})"),
    InlineMark("]", rf"\]\(({_UNCLOSED_ADDRESS})(?![^()]{{0,300}}[()])", lambda found, _: f"]({found[1]})"),
)
