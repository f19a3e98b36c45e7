"""The links, pictures and embeds in somebody's notes, rewritten so that none of them can be a fault in a chapter."""

import os
import re
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from dicepress.blocks.chapters.excerpts import split_target
from dicepress.blocks.chapters.vault import Vault
from dicepress.blocks.picture_tokens import is_image
from dicepress.interchange.prose import without_figures
from dicepress.markdown.document import ParsedFile
from dicepress.markdown.rewriting import TypedPart, rewritten
from dicepress.markdown.secrets import MARK
from dicepress.markdown.tags import attribute
from dicepress.problems import DicepressError, Problem
from dicepress.views.pictures import pixels

_WEB = ("http://", "https://", "mailto:", "//")
# A noncharacter holds the place of a missing picture, so that its attributes can go too.
_NO_PICTURE = "\ufdd6"
_WITH_ATTRIBUTES = re.compile(rf"{_NO_PICTURE}((?:\{{[^{{}}\n]*\}})?)")
# Text that is copied from Google Docs has each picture in bold.
_EMPTIED = re.compile(rf"(?<![\w*\\])(\*{{1,3}}+|_{{1,3}}+)((?: ?{_NO_PICTURE}(?:\{{[^{{}}\n]*+\}})?)++ ?)\1(?![\w*])")
_EMBED = re.compile(r"(?<!\\)!\[\[([^\[\]|\n\\]+)((?:\\?\|[^\[\]\n]*)?)\]\]")
_REFERENCE = re.compile(r"(?<![\\\[])(!?\[((?:[^\[\]\n]|!\[[^\[\]\n]*\]\([^()\n]*\))*)\])\[([^\[\]\n]*)\]")
_NO_DESCRIPTION = re.compile(
    r"(?i)\s*(?:bg|background|image|img|picture|pic|untitled|alt(?:[ _-]?text)?)[ _-]?[0-9]*\s*"
)
# Obsidian gives a link this start when text is copied from its reading view, or a note's address is.
_IN_OBSIDIAN = re.compile(r"(?i)^(?:app://obsidian\.md/|obsidian://open\?(?:[^&]*&)?file=)")
_ANCHOR = re.compile(r'(?i)<a href="([^"<>:]+)"(?: (?:title|target|rel)="[^"<>]*")*>([^<>\[\]\n]+)</a>')
# A star that touches both a bracket and a word would be read as a sign for "times".
_BEFORE_CAPTION = re.compile(r"!\[[^\[\]\n]*+\]\([^()\n]*+\)(?=\*[^\W\d][^*\n]*+\*)")
_REMARK = re.compile(
    r"[-+]?[0-9]*d[0-9]+(?:[-+][0-9]+)?|[-+]?[0-9]{1,3}|m(?:ax|in)(?:imum)?|[^\s/#.:%]+(?: [^\s/#.:%]+)+"
)
_TITLED = re.compile(r"""(?s)<?(.*?)>?(?: =[0-9]*x[0-9]*)?((?<!\s)\s++["'].*["'])?""")


class NoteLinks:
    """`files` are the pictures and other notes that the note shows. `problems` warn of those that are not there."""

    def __init__(self, parsed: ParsedFile, vault: Vault) -> None:
        self.parsed, self.vault = parsed, vault
        self.name = Path(os.path.relpath(parsed.file, vault.folder)).as_posix()
        self.files: set[Path] = set()
        self.problems: list[Problem] = []
        self._lines = range(0)

    def rewrite(self, markdown: str, lines: range) -> str:
        """The Markdown of these lines, on as many lines and with no figures."""
        self._lines = lines
        if "`" not in markdown:
            markdown = _BEFORE_CAPTION.sub(r"\g<0> ", markdown)
        if "<a" in markdown and "`" not in markdown:
            markdown = _ANCHOR.sub(r"[\2](<\1>)", markdown)
        new = rewritten(_REFERENCE.sub(self._spelt_out, markdown), self._part)
        if new.count("]](") > markdown.count("]]("):
            # A link has become a wiki link, and the remark after it is no address.
            new = new.replace("]](", "]]\\(")
        return _WITH_ATTRIBUTES.sub(lambda found: found[1] if MARK.search(found[1]) else "", _EMPTIED.sub(r"\2", new))

    def _spelt_out(self, found: re.Match[str]) -> str:
        """`[words][name]` with the address that the name stands for, unless that is a written-out picture."""
        known = self.parsed.env.get("references", {}).get(" ".join((found[3] or found[2]).upper().split()))
        return f"{found[1]}({known['href']})" if known and not known["href"].startswith("data:") else found[0]

    def _part(self, part: TypedPart) -> str:
        if part.kind == "text":
            new = _EMBED.sub(self._embed, without_figures(part.typed))
        elif part.kind == "tag":
            address = attribute(part.typed, "src") if part.typed.lower().startswith("<img") else ""
            found = self._picture(address) if address else ""
            new = _NO_PICTURE if address and not found else without_figures(part.typed.replace(address, found))
        else:
            titled = _TITLED.fullmatch(part.address.strip())
            assert titled
            address, title = titled.groups("")
            if part.kind == "link" and self._is_remark(part.label, address):
                new = without_figures(_with_remark(part.label, address))
            elif part.kind == "link":
                new = _link(part.label, address)
            elif found := self._picture(address):
                new = f"![{part.label}]({found}{without_figures(title)})"
            elif title.lstrip(" \"'").startswith("Direct link to "):
                new = _NO_PICTURE  # Docusaurus has such an icon beside each heading.
            else:
                label = re.sub(r"^[0-9x]+$|\\?\|(?![^\[\]]*+\]\]).*", "", part.label)
                is_empty = is_image(label) or _NO_DESCRIPTION.fullmatch(label)
                new = " ".join(filter(None, ("" if is_empty else label, without_figures(title).strip(" \"'"))))
                new += _NO_PICTURE
        return new + "\n" * (part.typed.count("\n") - new.count("\n"))

    def _is_remark(self, label: str, address: str) -> bool:
        """Whether round brackets hold no address, as in `[+4](2d6 fire)`, or in a note that writes `[level]` alone."""
        is_variable = address.isalpha() and label in self._variables
        return bool(is_variable or _REMARK.fullmatch(address)) and not self.vault.find_note(address, self.name)

    @cached_property
    def _variables(self) -> set[str]:
        return set(re.findall(r"(?<![\[\]])\[([a-z]++)\](?![(\[\]:])", self.parsed.text))

    def _picture(self, address: str) -> str:
        """The picture's address from the note, or nothing if it cannot be printed."""
        if address.startswith("data:") or not address.strip():
            return address.strip()
        if address.lower().startswith(_WEB):
            mend = "Save each in the folder of your notes, and give its name in place of its address."
            self._warn("pictures on the web are not fetched", address, mend)
            return ""
        name = re.split("[#?]", unquote(address))[0]
        path = self.vault.find(name, self.name) if is_image(name) else None
        if not path:
            self._warn_of_file(name, "picture", is_printable=is_image(name), typed=address)
            return ""
        try:
            pixels(path)
        except DicepressError as error:
            self._warn(error.problems[0].message, address, error.problems[0].mend)
            return ""
        self.files.add(path)
        return quote(Path(os.path.relpath(path, Path(self.parsed.file).resolve().parent)).as_posix())

    def _embed(self, found: re.Match[str]) -> str:
        name = split_target(found[1])[0]
        if is_image(name):
            address = self._picture(quote(name))
            placing = "".join(found[1].partition("#")[1:])
            return f"![[{unquote(address)}{placing}{found[2]}]]" if address else _NO_PICTURE
        if name and not (path := self.vault.find_note(name, self.name)):
            self._warn_of_file(name, "note", is_printable=not re.search(r"\.(?!md$)[a-z]\w{1,9}$", name), typed=name)
            return found[0][1:]
        if name and path:
            self.files.add(path)
        return found[0]

    def _warn_of_file(self, name: str, kind: str, is_printable: bool, typed: str) -> None:
        if is_printable:
            mend = "Check its name, and build the folder that holds both it and this note."
            self._warn(f'there is no {kind} "{name[:80]}" in this folder', typed, mend)
        else:
            self._warn(f'"{name[:80]}" cannot be printed', typed, "Save it as PNG, JPEG or SVG, and show that.")

    def _warn(self, message: str, typed: str, mend: str) -> None:
        places = (line for line in self._lines[:200] if unquote(typed) in unquote(self.parsed.typed[line]))
        line = next(places, self._lines.start)
        self.problems.append(Problem(message, self.parsed.line_place(line), mend, "warning", "file"))


def _with_page(address: str) -> str:
    """The address with the name of a page, if it has only a folder. `/` is a site's home, and `./` this very page."""
    path, mark, part = address.partition("#")
    if path == "./" and part:
        return mark + part
    return f"{path.rstrip('/')}/index{mark}{part}" if path and not path.strip("./") else address


def _with_remark(label: str, remark: str) -> str:
    """A remark with a capital may be the name of a note that is not there, so the square brackets go."""
    if not remark[0].isupper():
        return f"\\[{label}\\]({remark})"
    return label if remark.lower() in label.lower() else f"{label} ({remark})"


def _link(label: str, address: str) -> str:
    """A link within the notes becomes a wiki link, which prints only its words if it leads nowhere."""
    if "![" in label or label == _NO_PICTURE or "<img" in label:
        return label
    if address.lower().startswith(_WEB[:-1]):
        return f"[{label}]({without_figures(address).replace(' ', '%20')})" if label.strip() else label
    target = re.sub(r"\\(?=\W)|\?[^#]*", "", unquote(_IN_OBSIDIAN.sub("", address)))
    target = _with_page(target).lstrip("/")
    if not label.strip() or not target or re.search(r"[\[\]\n]", label + target) or re.search(r"[|{:]", target):
        return label
    return f"[[{target}|{label}]]"
