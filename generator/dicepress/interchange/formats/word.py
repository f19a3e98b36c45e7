"""Word's .docx files, read through mammoth. Hidden text is secret; comments and deleted text are left out."""

import re
from html import unescape
from pathlib import Path
from typing import IO, Protocol
from xml.etree import ElementTree

from dicepress.interchange.formats import office, web_page, word_xml
from dicepress.interchange.formats.typed_markdown import with_typed_markdown
from dicepress.interchange.formats.word_pictures import ShownPicture, describe_pictures
from dicepress.interchange.formats.word_styles import WordStyles
from dicepress.interchange.found import ImportedFile
from dicepress.interchange.transcript import Transcript

MOST_XML = 20_000_000
MOST_ELEMENTS = 300_000
_DEEPEST = 80
_STYLE_MAP = "\n".join(
    [
        f"r.{word_xml.HIDDEN_STYLE} => span.secret",
        f"table.{word_xml.HIDDEN_STYLE} => table.secret:fresh",
        *(f"p.DicepressHeading{level} => h{level}:fresh" for level in range(1, 7)),
        f"p.{word_xml.PLAIN_STYLE} => p:fresh",
        "p[style-name^='toc '] => !",
        "p[style-name^='Contents '] => !",
        *(f"p[style-name='{name}'] => blockquote > p:fresh" for name in ("Quote", "Intense Quote", "Block Text")),
        "p[style-name='Quotations'] => blockquote > p:fresh",
        "r[style-name='Emphasis'] => em",
    ]
)
_NUMBER = rf'<a id="{word_xml.NUMBER_MARK}([0-9]+)"></a>'
_NOTE = re.compile(
    r'<li id="((?:foot|end)note--?[0-9]+)">(.*?) ?<a href="#(?:foot|end)note-ref-[-0-9]+">↑</a>', re.DOTALL
)
# A table of one cell is how Word draws a box.
_BOX = re.compile(
    r"<table>(?:<thead>)?<tr><t[dh]>((?:(?!</?t[dh][ >]).)*+)</t[dh]></tr>(?:</thead>)?</table>", re.DOTALL
)
_HIDDEN_HEADING = re.compile(r'<(h[1-6])>(?:<a id="[^"]*"></a>)*<span class="secret">((?:(?!</span>).)*+)</span></\1>')
_TITLE = re.compile(r"<dc:title>([^<>]{1,200})</dc:title>")
_UNREAD_DRAWING = re.compile(rb'graphicData[^<>]* uri="[^"]*/(?:chart|diagram)"')


class _WordPicture(Protocol):
    alt_text: str | None

    def open(self) -> IO[bytes]: ...


def refuse_if_too_much(path: Path, roots: list[ElementTree.Element]) -> None:
    """mammoth's time goes by the elements that it reads, and it cannot read those that are nested very deeply."""
    level, count = roots, 0
    for _ in range(_DEEPEST):
        level = [child for element in level if not element.tag.endswith("Pr") for child in element]
        count += len(level)
    if level:
        raise office.damaged(path)
    if count > MOST_ELEMENTS:
        raise office.too_large(path, f"{MOST_ELEMENTS:,} paragraphs, cells and runs of text, with their parts")


def _prepared(path: Path, parts: dict[str, bytes]) -> dict[str, bytes]:
    """The parts with the body and the notes rewritten. They are known by their content, as their names may vary."""
    names = [name for name in parts if name.endswith(".xml") and name.count("/") <= 1]
    roots = {name: office.xml_of(parts, name) for name in names}
    refuse_if_too_much(path, list(roots.values()))
    kinds = {office.local(root.tag): root for root in roots.values()}
    none = ElementTree.Element("none")
    styles = WordStyles(roots.get("word/styles.xml", kinds.get("styles", none)), kinds.get("numbering", none))
    prepared = {name: content for name, content in parts.items() if name.count("/") <= 1 or not name.endswith(".xml")}
    for name, root in roots.items():
        if office.local(root.tag) in ("document", "footnotes", "endnotes"):
            describe_pictures(root)
            word_xml.prepare(root, styles)
        elif office.local(root.tag) == "styles":
            # mammoth reads only the names of styles, and is slow to read the rest.
            root[:] = [style for style in root if office.local(style.tag) == "style"]
            for style in root:
                style[:] = [each for each in style if office.local(each.tag) in ("name", "pPr")]
        else:
            continue
        prepared[name] = ElementTree.tostring(root)
    return prepared


def _html(path: Path, parts: dict[str, bytes], transcript: Transcript, addresses: dict[str, str]) -> str:
    import mammoth

    numbers: dict[tuple[str, tuple[float, ...]], int] = {}

    def picture(image: _WordPicture) -> dict[str, str]:
        with image.open() as file:
            name = file.read().decode(errors="replace")
        shown = ShownPicture.from_description(image.alt_text or "")
        is_new = (key := (name, shown[2:])) not in numbers
        source = f"part:{numbers.setdefault(key, len(numbers))}"
        if is_new:
            address = addresses.get(name) or transcript.embedded(name, parts.get(name, b""), shown.cropped)
            transcript.addresses[source] = address
        return {"src": source, web_page.PICTURE_MARKS: shown.marks()}

    with office.reporting_damage(path):
        result = mammoth.convert_to_html(
            office.packed(_prepared(path, parts)),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(picture),
        )
    is_linked = any(b'TargetMode="External"' in link for content in parts.values() for link in _image_links(content))
    if is_linked:
        transcript.warn("a picture is linked, not kept in this file, so it is not printed", "Insert it without a link.")
    if any(_UNREAD_DRAWING.search(content) for name, content in parts.items() if name.endswith(".xml")):
        transcript.warn("this file's charts and SmartArt are not printed", "Paste them in again as pictures.")
    return str(result.value)


def _image_links(content: bytes) -> list[bytes]:
    return [link for link in re.findall(rb"<Relationship [^<>]*>", content) if b'/image"' in link]


def _with_pictures_of_notes(body: str, notes: dict[str, str]) -> str:
    """A footnote has room only for words, so its pictures go where it is called. They are secret if any of it is."""

    def followed(call: re.Match[str]) -> str:
        note = notes.get(call[1], "")
        marks = web_page.IN_FOOTNOTE + (' class="secret"' if 'class="secret"' in note else "")
        return call[0] + "".join(f"<img {marks}{rest}" for rest in re.findall(r"<img( [^<>]*>)", note))

    return re.sub(r'<a href="#((?:foot|end)note--?[0-9]+)"[^<>]*>[^<>]*</a>', followed, body)


def read(path: Path) -> ImportedFile:
    parts = office.unpacked(path, MOST_XML)
    title = _TITLE.search(parts.get("docProps/core.xml", b"").decode(errors="replace"))
    return read_parts(path, parts, Transcript(str(path)), unescape(title[1]) if title else "", {})


def read_parts(
    path: Path, parts: dict[str, bytes], transcript: Transcript, title: str, pictures: dict[str, str]
) -> ImportedFile:
    """`pictures` are the addresses of linked pictures, by the names of their parts."""
    html = re.sub(f"<li>{_NUMBER}", r'<li value="\1">', _html(path, parts, transcript, pictures))
    html = html.replace(f'<li><a id="{word_xml.LETTER_MARK}"></a>', '<li type="none">')
    notes = {name: web_page.on_one_line(note, transcript.file) for name, note in _NOTE.findall(html)}
    body = re.split('<ol><li id="(?:foot|end)note-', html)[0]
    body = re.sub(r'<sup>(<a href="#(?:foot|end)note-[^<>]*>[^<>]*</a>)</sup>', r"\1", body)
    body = _with_pictures_of_notes(body, dict(_NOTE.findall(html)))
    body = _HIDDEN_HEADING.sub(r'<div class="secret"><\1>\2</\1></div>', body)
    body = body.replace('<span class="secret"> ', ' <span class="secret">')
    web_page.transcribe(_BOX.sub(r"<blockquote>\1</blockquote>", body), transcript, [], notes)
    transcript.lines = with_typed_markdown(transcript.lines)
    return web_page.tables_of(transcript, title)
