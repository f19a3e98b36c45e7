"""Small zines, built and read back."""

import re
from textwrap import dedent

import pdfplumber
from books import write_book

import dicepress

TABLES = """
tables:
  camp: {roll: 2d6, rows: {6-: Cold and wet, 7-9: Dry enough, 10+: Snug}}
  lair: {secret: true, title: Hagden, roll: d2, rows: [Otterkin, Heronwife]}
"""


def zine_book(folder, *chapters, book=TABLES, options=""):
    """A book with these chapter texts, and one zine sheet with these options."""
    names = [f"{number}.md" for number in range(1, len(chapters) + 1)]
    for name, text in zip(names, chapters, strict=True):
        (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    head = f"title: Marsh road\nchapters: [{', '.join(names)}]\nsheets:\n  zine: {{kind: zine, {options}}}\n"
    return dicepress.load(write_book(folder, head + dedent(book)))


class Zine:
    """The files of a build that had no errors, by their suffix."""

    def __init__(self, book, **options):
        built = book.build(book.path.parent / "out", only="zine", html=True, cache=False, **options)
        assert built.files, "\n".join(map(str, built.problems))
        self.problems = built.problems
        self.files = {file.path.stem.removeprefix("zine"): file for file in built.files if file.path.suffix == ".pdf"}
        self.path = self.files[""].path
        self.html = self.path.with_suffix(".html").read_text("utf-8")
        self.pages = pdfplumber.open(self.path).pages
        self.texts = [" ".join(page.extract_text(use_text_flow=True).split()) for page in self.pages]
        self.text = " ".join(self.texts)

    def pages_with(self, words):
        return [number for number, text in enumerate(self.texts, 1) if re.search(rf"\b{words}\b", text)]


def zine(folder, *chapters, book=TABLES, options="", **build):
    return Zine(zine_book(folder, *chapters, book=book, options=options), **build)


def errors(book):
    built = book.build(book.path.parent / "out", cache=False)
    return [problem for problem in built.problems if problem.severity == "error"]


def table_yaml(name, rows):
    return f"  {name}:\n    roll: d{len(rows)}\n    rows:\n" + "".join(f"      - {row}\n" for row in rows)
