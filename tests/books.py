"""Small books and commands for tests."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from textwrap import dedent
from typing import NamedTuple

import pdfplumber

import dicepress
from dicepress.cli import main


def write_book(folder, text, name="book.yaml"):
    text = dedent(text).lstrip("\n")
    path = folder / name
    path.write_text(text if "title:" in text.split("\n")[0] else f"title: Test\n{text}", encoding="utf-8")
    return path


def load_text(folder, text, **use):
    return dicepress.load(write_book(folder, text), use)


def problems_of(folder, text):
    return list(load_text(folder, text).check().problems)


def pdf_text(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(page.extract_text(use_text_flow=True).split()) for page in pdf.pages)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(list(map(str, arguments)))
        except SystemExit as exit:
            return Ran(exit.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("a command always exits")
