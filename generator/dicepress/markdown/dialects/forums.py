"""The marks of forums, chats and wikis: BBCode, World Anvil, Discord, Reddit, MediaWiki, Logseq and CriticMarkup."""

import re

from dicepress.markdown.rules.furniture import QUERIES
from dicepress.markdown.translation import InlineMark, Translator, left_out, silent, wrapped

_BB_CODES = "[bisu]|h[1-5]|url|color|size|font|center|left|right|justify|indent|quote|small|spoiler|aloud|sub|sup|p"
_BB_CODES += "|section|container|row|col|list|ul|ol|li|table|tr|td|th"
_BB_ENDS = {"p": "<br>", "tr": "<br>", "li": "<br>", "td": " ", "th": " "}
_KANKA = "ability|calendar|character|creature|entity|event|family|item|journal|location|map|note|organisation|post"
_KANKA += "|quest|race|tag|timeline"
_UUID = r"\(\([0-9a-f]{8}-[0-9a-f-]{27}\)\)"
_MACROS = r"renderer [ :]|(?:query|function|cards) [(\[\"]|namespace \[|(?:video|youtube|vimeo|tweet|twitter) http"
_REFERENCES = "Logseq's references to blocks"


def _bb_code(found: re.Match[str], translator: Translator) -> str:
    name, words = found[1].lower(), translator.translate(found[2].replace("[*]", "<br>• "))
    tag = "b" if name.startswith("h") else name
    if tag in ("b", "i", "s", "u", "sub", "sup"):
        return f"<{tag}>{words}</{tag}>"
    return words + _BB_ENDS.get(tag, "")


def _tooltip(found: re.Match[str], translator: Translator) -> str:
    """D&D Beyond's `[monster]eel;eels[/monster]` shows what follows the semicolon, and a roll what comes before."""
    name, _, label = found[2].partition(";")
    return translator.translate(name if label.startswith("{") else label or name)


def _spoiler(found: re.Match[str], translator: Translator) -> str | None:
    is_row = found.string.lstrip("> ").startswith("|") or found.string.count("|") > 2 * found.string.count("||")
    return None if is_row or found.string.count("||") % 2 else translator.translate(found[1])


def _wiki_picture(found: re.Match[str], _: Translator) -> str:
    is_setting = re.fullmatch(r"thumb|frame\w*|left|right|center|none|[0-9x]+px|\w+=.*|", found[2] or "")
    return f"![[{found[1]}]]" if is_setting else f"![[{found[1]}]] {found[2]}"


NOTES_MARKS = (
    InlineMark("[", rf"(?si)\[({_BB_CODES})(?:[=:|][^\[\]]*)?\](.{{0,5000}}?)\[/\1\]", _bb_code),
    InlineMark("[", r"(?i)\[([a-z][a-z-]{2,20}+)\]([^\[\]\n]{1,500}+)\[/\1\]", _tooltip),
    InlineMark("[", r"\[[bh]r\](?![(\[:])", lambda *_: "<br>"),
    InlineMark("@", r"@\[([^\[\]\n]+)\]\([a-z]+:[\w-]+\)", wrapped("{}")),
    # Kanka's mention of an entry, which has words only if the author gave it some.
    InlineMark("[", rf"\[(?:{_KANKA}):[0-9]+\|(?!\w+:)([^\[\]|\n]+)[^\[\]\n]*\](?!\()", wrapped("{}")),
    InlineMark(
        "[", rf"\[(?:{_KANKA}):[0-9]{{4,}}(?:\|[^\[\]\n]*)?\](?!\()", left_out("Kanka's links that have no words")
    ),
    InlineMark("|", r"(?:(?<=[ (])|(?<=-->))\|\|(?: (?=[^|\n]*\|\|(?:[).,]|$))|(?! ))([^|\n]{1,500}?) ?\|\|", _spoiler),
    InlineMark(">", r">! ?([^\s\[][^\n]{0,2000}?)!<", wrapped("{}")),
    InlineMark("-", r"(?m)^-# ", silent),
    InlineMark("<", r"<a?:(\w+):[0-9]{15,20}>", lambda found, _: f"({found[1].replace('_', ' ')})"),
    InlineMark("<", r"<(?:@[!&]?|#|t:)[0-9]{10,20}(?::\w)?>", left_out("Discord's mentions and times")),
    InlineMark("'", r"(?<![\w'])" + "'{3}([^\\s'][^\\n]{0,300}?)'{3}(?!')", wrapped("<b>{}</b>")),
    InlineMark("'", r"(?<![\w'])''([^\W\d][^'\n]{0,300}+)(?<=\S)''(?![\w'])", wrapped("<i>{}</i>")),
    # MediaWiki's link to the web, and its picture, whose last setting may be a caption.
    InlineMark("[", r"(?<!\[)\[(https?://[^\s\[\]]++) ([^\[\]\n]++)\](?![(\[])", lambda to, _: f"[{to[2]}]({to[1]})"),
    InlineMark("[", r"\[\[(?:File|Image):([^\[\]|\n]++)(?:\|([^\[\]|\n]*+))*+\]\]", _wiki_picture),
    InlineMark("[", r"\[\[Category:([^\[\]|\n]++)(?:\|[^\[\]\n]*+)?\]\]", wrapped("{}")),
    InlineMark("_~", r"__(?:NO|FORCE)?TOC__|~~NO(?:TOC|CACHE)~~", silent),
    InlineMark("{", r"\{\{embed (\[\[[^\[\]\n]+\]\])\}\}", lambda found, _: f"!{found[1]}"),
    InlineMark("{(", rf"\{{\{{embed {_UUID}\}}\}}|{_UUID}", left_out(_REFERENCES)),
    InlineMark("{", r"\{\{cloze ([^{}\n]++)\}\}", wrapped("{}")),
    InlineMark("{", rf"\{{\{{(?:{_MACROS})[^{{}}\n]*+\}}\}}", left_out(QUERIES)),
    InlineMark("]", rf"\]\({_UUID}\)", lambda *_: "]()"),
    InlineMark("#", r"(?<!\S)#(?=\[\[)", silent),
    InlineMark("^", r"(?<![\w^])\^\^(\w[^\n^|]{0,500})(?<=\S)\^\^", wrapped("<b>{}</b>")),
    InlineMark("{", r"\{\+\+(.{1,2000}?)\+\+\}", wrapped("{}")),
    InlineMark("{", r"\{--(.{1,2000}?)--\}", wrapped("<s>{}</s>")),
    InlineMark("{", r"\{==(.{1,2000}?)==\}", wrapped("<b>{}</b>")),
    InlineMark("{", r"\{~~(.{0,2000}?)~>(.{0,2000}?)~~\}", lambda found, _: f"<s>{found[1]}</s> {found[2]}"),
    InlineMark("{", r"\{>>.{0,2000}?<<\}", left_out("an editor's comments")),
)
