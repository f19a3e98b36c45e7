"""The text of a page or database, without the addresses and icons that Notion writes into it."""

import re
from pathlib import PurePath
from urllib.parse import unquote

from dicepress.interchange.notion.web_pages import as_ordinary_page
from dicepress.markdown.links import EXPORT_ID, without_export_id

PAGE_ID = "[0-9a-f]{32}"
ON_THE_WEB = r"https://(?:(?:www\.)?notion\.so|app\.notion\.com)/"
# A relation is a page's name, and then in brackets its address on the web or in the export.
_RELATION = re.compile(
    rf' \((?:{ON_THE_WEB}[^\s"]{{0,500}}?{PAGE_ID}(?:\?[\w=&]*)?'
    rf'|[^\s"]{{0,1000}}?%20{EXPORT_ID}(?:_all)?\.(?:md|csv))\)'
)
# An attached file has only its address, and so has a relation in an older export.
_ADDRESS = re.compile(rf'(?<![^\s,"])(?=[^\s,"]*?(?:(?:%20|[^\W\d]-){PAGE_ID}|%20{EXPORT_ID}[./]))[^\s,"]+')
_NAMED_ON_THE_WEB = re.compile(rf"{ON_THE_WEB}(?:[^/]+/)?([^/]+)-{PAGE_ID}(?:\?.*)?")
_PROPERTIES = re.compile(r"\A# .*\n\n(?:[^\n:\[\]]{1,80}: [^\n]*(?:\n|\Z))+")
_CALLOUT_ICON = re.compile(
    r'(?<=<aside>\n) *(?:<img src="(?:https?:|notion:|/icons/)[^<>\n]* width="40px" ?/> ?'
    r"|[^\w\s!-~]{1,8}(?=\n *\n(?! *</aside>)))"
)
# A divider straight under a heading only underlines it.
_UNDERLINE = re.compile(r"(?m)^(#{1,3} .*\n\n)---$")


def page_id(file: PurePath) -> str:
    """The id that ends the name of an exported page or database."""
    return str(re.findall(rf" ({EXPORT_ID})(?=_all|\.)", file.name)[-1])


def is_exported(file: PurePath) -> bool:
    """Whether this file has the name that Notion gives to a page or database."""
    return file.suffix in (".md", ".csv", ".html") and without_export_id(file.name) != file.name


def without_plumbing(text: str, file: PurePath) -> str:
    """The text, line for line. That of a file which Notion did not name is left as it is."""
    if not is_exported(file):
        return text
    if file.suffix == ".html":
        return as_ordinary_page(text)
    text = _RELATION.sub("", text)
    if file.suffix == ".csv":
        return _ADDRESS.sub(_name_in, text)
    text = _PROPERTIES.sub(lambda found: found[0] if "](" in found[0] else _ADDRESS.sub(_name_in, found[0]), text)
    text = _UNDERLINE.sub(r"\1", text)
    return _CALLOUT_ICON.sub(lambda icon: " " * (len(icon[0]) - len(icon[0].lstrip(" "))), text)


def _name_in(address: re.Match[str]) -> str:
    """The name of the page or file at an address. It has no mark that would end a cell or a line."""
    if on_the_web := _NAMED_ON_THE_WEB.fullmatch(address[0]):
        name = on_the_web[1].replace("-", " ")
    elif "://" in address[0]:
        return address[0]
    else:
        name = address[0].rpartition("/")[2].removesuffix(".md")
    return " ".join(re.sub('[,"]', " ", without_export_id(unquote(name))).split())
