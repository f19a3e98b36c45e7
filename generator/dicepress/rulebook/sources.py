"""A book's YAML files, merged into one tree."""

from pathlib import Path
from typing import Any

from dicepress.files import inside, yaml_files
from dicepress.problems import DicepressError, Location, Problem, Text, collecting, fault
from dicepress.rulebook.reader import read_yaml

_SMALLEST = "Start with a title and a table, or run: dicepress new FOLDER"


def read_book(path: Path) -> dict[Text, Any]:
    """The tree of one file, or of every YAML file at the top of a folder."""
    problems: list[Problem] = []
    book: dict[Text, Any] = {}
    for file in yaml_files(path) if path.is_dir() else [path]:
        with collecting(problems):
            if path.is_dir():
                inside(path, file.name, Location(str(file)))
            tree = read_yaml(file) or {}
            if not isinstance(tree, dict):
                raise fault("a book's file must be made of key: value lines", Location(str(file), 1), _SMALLEST)
            _merge(book, {Text(name.lower(), name.where): value for name, value in tree.items()}, problems, True)
            if len({name.lower() for name in tree}) < len(tree):
                raise fault(
                    "a section is given twice, in different letter case", Location(str(file), 1), "Join the two."
                )
    if problems:
        raise DicepressError(*problems)
    if not book:
        raise fault("this book is empty", Location(str(path)), _SMALLEST)
    return book


def _merge(book: dict[Text, Any], more: dict[Text, Any], problems: list[Problem], sections: bool) -> None:
    places = {name: name.where for name in book}
    for name, value in more.items():
        if book.get(name, "") == "":
            book[name] = value
        elif sections and isinstance(book[name], dict) and isinstance(value, dict):
            book[name] = dict(book[name])
            _merge(book[name], value, problems, False)
        elif value != "":
            message = f'"{name}" is also given at {places[name]}'
            problems.append(Problem(message, name.where, "Rename or remove one of them.", kind="duplicate"))
