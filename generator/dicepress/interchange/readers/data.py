"""JSON and YAML as plain data in which each mapping knows its place."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dicepress.problems import Location, Text, fault

_BRACE = re.compile(r'(?:[^{}"]++|"(?:[^"\\]++|\\.)*+")*+([{}])')
_LONGEST_QUOTE = 2000


class Node(dict[str, Any]):
    where: Location

    def words(self, *keys: str) -> str:
        """The first of these fields that holds some text."""
        for key in keys:
            if key in self and isinstance(self[key], str | int | float) and str(self[key]).strip():
                return str(self[key])
        return ""

    def nodes(self, key: str) -> list["Node"]:
        value = self.get(key)
        return [entry for entry in value if isinstance(entry, Node)] if isinstance(value, list) else []


def whole_number(value: object) -> int | None:
    match = (
        re.fullmatch(r"(-?[0-9]{1,15})(?:\.0*)?", str(value).strip()) if isinstance(value, str | int | float) else None
    )
    return int(match[1]) if match else None


def parse_json(text: str, file: str) -> list[Any]:
    """The documents in the text: one, or one after another as in a pack."""
    made: list[Node] = []

    def make(pairs: list[tuple[str, Any]]) -> Node:
        made.append(Node(pairs))
        return made[-1]

    decoder = json.JSONDecoder(object_pairs_hook=make, strict=False)
    documents, end, space = [], 0, re.compile(r"\s*")
    lines = text.split("\n")
    try:
        while (end := space.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            document, end = decoder.raw_decode(text, end)
            documents.append(document)
    except json.JSONDecodeError as error:
        where = Location(file, error.lineno, error.colno, 1, lines[error.lineno - 1])
        mend = "Look here for a missing or spare comma, quote or bracket, or export the file again."
        raise fault(f"this is not valid JSON: {error.msg.lower().removesuffix(' at')}", where, mend, "syntax") from None
    except (RecursionError, ValueError):
        message = "this JSON is nested too deeply or has too long a number"
        raise fault(message, Location(file), "Export the file again.", "limit") from None
    # The decoder finishes mappings in the order of their closing braces.
    opened, finished, line, counted = [], iter(made), 1, 0
    position = 0
    while brace := _BRACE.match(text, position):
        position = brace.end()
        if brace[1] == "{":
            line += text.count("\n", counted, position)
            counted = position
            opened.append(line)
        else:
            number = opened.pop()
            source = lines[number - 1]
            next(finished).where = Location(file, number, 1, 1, source if len(source) < _LONGEST_QUOTE else "")
    return documents


def from_yaml(tree: object, where: Location, seen: dict[int, Any] | None = None) -> Any:
    """A YAML tree in the same form. A mapping's place is that of its key, or else of its first entry."""
    seen = {} if seen is None else seen
    if isinstance(tree, Text):
        return None if tree in ("null", "~") else tree
    if id(tree) not in seen:
        if isinstance(tree, dict):
            node = seen[id(tree)] = Node({key: from_yaml(value, key.where, seen) for key, value in tree.items()})
            node.where = where
        elif isinstance(tree, list):
            firsts = [next(iter(entry)).where if isinstance(entry, dict) and entry else where for entry in tree]
            seen[id(tree)] = [from_yaml(entry, first, seen) for entry, first in zip(tree, firsts, strict=True)]
    return seen.get(id(tree))


def walk(documents: list[Any]) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    """Every mapping in the order written, with the mappings around it from the nearest outwards."""
    stack: list[tuple[Any, tuple[Node, ...]]] = [(documents, ())]
    seen = set()
    while stack:
        value, parents = stack.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, Node):
            yield value, parents
            parents, value = (value, *parents[:8]), list(value.values())
        stack += [(entry, parents) for entry in reversed(value) if isinstance(entry, Node | list)]
