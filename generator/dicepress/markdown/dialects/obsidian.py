"""Obsidian's highlights and tags, and the code of Dataview, Templater and Meta Bind."""

import re

from dicepress.markdown.dialects.common import EMPTY_BOX, TICKED_BOX
from dicepress.markdown.dialects.sums import worked_out
from dicepress.markdown.links import link_words
from dicepress.markdown.rules.furniture import ICONS, QUERIES, TEMPLATER
from dicepress.markdown.tags import TAG
from dicepress.markdown.translation import InlineMark, Translator, left_out, wrapped

_ACTIONS = {"0": "(free action)", "1": "(1 action)", "2": "(2 actions)", "3": "(3 actions)", "r": "(reaction)"}
_NAMED_ACTIONS = {"free-action": "0", "one-action": "1", "two-actions": "2", "three-actions": "3", "reaction": "r"}
_EMOJI = "\u2600-\u27bf\ufe0f\U0001f300-\U0001faff"
_TAG = rf"#(?![0-9a-fA-F]{{6}}\b)(?:[^\W\d]|[{_EMOJI}])[\w/{_EMOJI}-]+"
_ONLY_IN_TAGS = re.compile(rf"[a-z][A-Z]|[/{_EMOJI}]|[a-z][-_][A-Za-z]")
# A hash that stands for "number", as in `#AT 2`, `#Appearing` or `room #B4`.
_NUMBER_OF = re.compile(
    r"#(?:[A-Z][A-Za-z]?[0-9]*+|(?i:att\w*|atks?|app\w*|enc\w*|dice|uses|of|hits))\b|#\w++\.?(?:[:=]| \(?[0-9])"
)
_FIELD_VALUE = r"(?:\[\[[^\[\]\n]*\]\]|\[[^\[\]\n]*\]|\([^()\n]*\)|[^\[\]()\n])*+"
_OWN_FIELD = r"\$?= *+(?:this|dv\.current\(\))\.(?![\w.-]*-this\.)([\w.-]++)"
_COPIED_EMBED = r'<span alt="[^"\n]*+" src="([^"\[\]\n]++)" class="internal-embed">[^<>\n]*+</span>'
_BOUND = re.compile(r"\{([^{}]++)\}")
_QUERY = r"\$=|=(?: ?(?:\[\[|[a-z]+\()|[^`\n]{0,200}?\bthis\b)|(?:INPUT|VIEW|BUTTON)\[|button-"
_ONLY_TAGS = re.compile(rf"(?i)[->* \t]*(?:\**tags?[:*]+\s*)?(?:{_TAG}[,\s]*)+")


def _highlight(found: re.Match[str], translator: Translator) -> str:
    words = translator.translate(found[1])
    is_in_bold = found.string.endswith("**", 0, found.start()) and found.string.startswith("**", found.end())
    return words if is_in_bold or re.fullmatch(r"\*\*[^*]++\*\*", words) else f"<b>{words}</b>"


def _own_value(name: str, translator: Translator) -> str | None:
    if name in ("file.name", "file.link"):
        return translator.name
    if name == "file.folder":
        return translator.file.parent.name
    return translator.value(name.removeprefix("file.").removeprefix("frontmatter."))


def _this(found: re.Match[str], translator: Translator) -> str:
    """A field of the note itself, just as it was typed."""
    value = _own_value(found[1], translator)
    return translator.leave_out(QUERIES, found[0]) if value is None else value


def _sum(found: re.Match[str], translator: Translator) -> str | None:
    return worked_out(found[1], lambda name: _own_value(name, translator))


def _text_view(found: re.Match[str], translator: Translator) -> str:
    """Meta Bind's words, with the value of each field in braces."""
    if not any(_own_value(name, translator) for name in _BOUND.findall(found[1])):
        translator.leave_out(QUERIES, found[0])
        return _BOUND.sub("", found[1]) if re.search(r"\w", _BOUND.sub("", found[1])) else ""
    return _BOUND.sub(lambda name: _this(name, translator), found[1])


def _action(found: re.Match[str], _: Translator) -> str:
    """Vaults for Pathfinder draw an action's sign over a link to its rule."""
    return _ACTIONS[{"R": "r", "F": "0"}.get(found[1], str(len(found[1])))]


def _input(found: re.Match[str], translator: Translator) -> str:
    """One of Meta Bind's controls, as the value that it shows."""
    if found[1] == "toggle":
        return TICKED_BOX if translator.value(found[2]) == "true" else EMPTY_BOX
    value = translator.value(found[2])
    return translator.leave_out(QUERIES, found[0]) if value is None else value


def _field(found: re.Match[str], translator: Translator) -> str:
    """In square brackets a field shows its name, and in round ones only its value."""
    return translator.translate(f"{found[2]}: {found[3]}" if found[1] == "[" else found[3])


def _tight_field(found: re.Match[str], _: Translator) -> str | None:
    name = found.string[max(found.start() - 80, 0) : found.start()].rpartition("\n")[2]
    is_name = re.fullmatch(r"[-*> \t]*+[^\W\d](?:\w*+|[\w ]*+\?)", name)
    return ": " if is_name or found.string.startswith("[[", found.end()) else None


def _tag(found: re.Match[str], _: Translator) -> str | None:
    """A tag prints as its word. `#AT` in a line of stats means "number of attacks", and is none."""
    before = found.string[max(found.start() - 200, 0) : found.start()].rpartition("\n")[2]
    line = before + found.string[found.start() : found.start() + 200].partition("\n")[0]
    is_among_tags = len(found[0]) > 3 and _ONLY_TAGS.fullmatch(line)
    starts_line = not before and re.match(r"#\w[a-z]{3,}[0-9]*(?: [^\W\d]| [\[*#]|:?$)", line)
    is_number = _NUMBER_OF.match(found.string, found.start())
    is_tag = found[0][1].islower() or starts_line or _ONLY_IN_TAGS.search(found[0]) or is_among_tags or not is_number
    return found[0][1:] if is_tag else None


def _emphasised_link(found: re.Match[str], _: Translator) -> str:
    tag = "i" if found[2] == "*" else "b"
    return f"<{tag}>[[{found[1]}{found[3]}]]</{tag}>"


def _plain_label(found: re.Match[str], translator: Translator) -> str | None:
    """A wiki link's label can hold no tags or brackets, so one that needs brackets is no longer a link."""
    label = translator.translate(found[2])
    words = TAG.sub(lambda tag: " " if tag["name"] == "br" else "", label).strip()
    if words == found[2].strip():
        return None
    return label if re.search(r"[\[\]]", words) else f"[[{found[1]}{words}]]"


def _unfilled_link(found: re.Match[str], translator: Translator) -> str:
    target, _, label = translator.translate(found[1]).partition("|")
    return label or link_words(target)


def _misplaced_callout(found: re.Match[str], _: Translator) -> str | None:
    is_in_place = ">" in found.string[: found.start()][-8:] and "\n" not in found.string
    return None if is_in_place else f"<b>{found[1].capitalize()}:</b>"


MARKS = (
    InlineMark("=", r"(?<![=\w])==(?![=\s>])(.{1,2000}?)(?<![=\s])==(?!=)", _highlight),
    InlineMark("`", rf"`{_OWN_FIELD} ?`", _this),
    InlineMark("`", r"`VIEW\[\{([\w.-]+)\}\](?:\[[^`\n]*\])?`", _this),
    InlineMark("`", r"`(?:\$=|=(?=[^`\n]{0,200}?\bthis\b))([^`\n]{1,600}+)`", _sum),
    InlineMark("`", r"`VIEW\[([^`\[\]\n]{1,600}+)\](?:\[math(?::[\w.-]++)?\])?`", _sum),
    InlineMark("`", r"`VIEW\[([^`\[\]\n]{1,600}+)\]\[text[\w()]*+\]`", _text_view),
    InlineMark("`", r"`VIEW\[(\{[\w.-]++\} [a-z]{1,3})(?: to [a-z]{1,3})?\]`", _text_view),
    InlineMark("`", r"`INPUT\[(\w++)[^`\n]{0,2000}?: ?([\w.-]++)\]`", _input),
    InlineMark("`", rf"(`++) ?(?:{_QUERY})(?:[^`\n]|(?!\1(?!`))`++)*+\1", left_out(QUERIES)),
    InlineMark("[(", rf"(?<![\[\]])([\[(])(\w[\w -]{{0,40}}):: ?({_FIELD_VALUE})[\])](?!\([^()\s]*\.\w+\))", _field),
)
NOTES_MARKS = (
    # A callout's mark that is not at the head of a quotation.
    InlineMark("[", r"(?<![^\s>])\[!([A-Za-z][\w-]*)(?:\|[^\[\]\n]*)?\](?!\()[-+]?", _misplaced_callout),
    # A field whose name is in bold, colons and all.
    InlineMark(":", r"(?<=\w)::(?=[*_]{1,3}(?!\S))|(?<=\w\*\*)::(?!\S)", lambda *_: ":"),
    # A field with no space after its colons.
    InlineMark(":", r"(?<=[\w?])::(?=[\w\[])", _tight_field),
    InlineMark("`", r"`encounter: *([^`\n]+)`", lambda found, _: found[1]),
    # A highlight may start inside a word, and always does in Chinese or Japanese.
    InlineMark("=", r"(?:(?<=[\u2e80-\u9fff])|(?=[^\s]{3,99}==(?!\w))(?<=\w))==([^=\n|]{1,500}+)==", _highlight),
    InlineMark("=", r"(?<![=\w])==(\w[^=|\n]{0,200}?) ==(?![=\w])", _highlight),
    InlineMark("=", r"(?<![=\w])==(?![=\s])([^=]{1,2000}\n[^=]{1,2000})(?<!\s)==(?!=)", _highlight),
    # Fast Text Color, the dates of Kanban, and the actions of Pathfinder.
    InlineMark("~", r"~=\{\w+\}(.{1,2000}?)=~", wrapped("{}")),
    InlineMark("@", r"(?<!\S)@@?\{([0-9][0-9:/. -]*)\}", wrapped("{}")),
    InlineMark("[", r'\[(>{1,3}|[RF])\]\([^()\n"]*+"[\w -]{0,20}[Aa]ction"\)', _action),
    InlineMark("`", rf"`\[({'|'.join(_NAMED_ACTIONS)})\]`", lambda found, _: _ACTIONS[_NAMED_ACTIONS[found[1]]]),
    InlineMark("`", r"`pf2: ?([0-3r])`", lambda found, _: _ACTIONS[found[1]]),
    InlineMark("`", r"`(?:fa[srb]|ri[sl]|icon|obs|rpg|luc):[\w-]+`", left_out(ICONS)),
    InlineMark("`", r"`\[!!(?:[^`:\n]*:)?([^`\n]*)\]`", wrapped("<b>{}</b>")),
    # Dice Roller's code, where its closing backtick was forgotten.
    InlineMark(
        "`",
        r"`dice: ?([0-9]*d[0-9]++(?:[-+*/][0-9]++)?+)(?!(?:(?! \| )[^`\n]){0,200}`(?!dice))",
        lambda found, _: found[1],
    ),
    # Emphasis in a link's label, which would print as typed in a title.
    InlineMark("[", r"(?<![!*])\[\[([^\[\]|\n]++\|)(\*{1,3}+)([^\[\]*\n]++)\2\]\](?!\*)", _emphasised_link),
    InlineMark("[", r"(?<![!\[])\[\[(?![^\[\]|\n]*?(?:<%|\{\{))([^\[\]|\n]++\|)([^\[\]\n]++)\]\]", _plain_label),
    # A template's link, which leads nowhere until it is filled in.
    InlineMark("[", r"(?<!!)\[\[(?=[^\[\]\n]{0,200}?(?:<%|\{\{\w))([^\[\]\n]{1,500}+)\]\]", _unfilled_link),
    InlineMark("!", r"!\[\[(?=[^\[\]|\n]{0,200}?(?:<%|\{\{\w))[^\[\]\n]{1,500}+\]\]", left_out(TEMPLATER)),
    # An embed, in text that was copied as Obsidian's HTML.
    InlineMark("<", _COPIED_EMBED, lambda found, _: f"![[{found[1]}]]"),
    # Fantasy Statblocks writes these round a link in a monster's text.
    InlineMark("<", r"<STATBLOCK-WIKI-LINK>([^<\n]{1,500}+)<STATBLOCK-WIKI-LINK>", wrapped("[[{}]]")),
    InlineMark("<", r"<STATBLOCK-MARKDOWN-LINK>([^<\n]{1,500}+)<STATBLOCK-MARKDOWN-LINK>", wrapped("[[{}]]")),
    InlineMark("<", r"<% ?tp\.file\.title ?%>", lambda _, translator: translator.name),
    InlineMark("<", r"(?s)<%(?:(?!<%).){0,20000}?%>", left_out(TEMPLATER)),
    InlineMark("#", rf"(?:(?<![^\s*])|(?<= \()){_TAG}", _tag),
)
