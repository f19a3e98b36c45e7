"""The field types that every section is made of. Each scalar arrives as located text."""

import re
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, WithJsonSchema

from dicepress.problems import Text

T = TypeVar("T")


def _text(value: object) -> Text:
    if isinstance(value, Text):
        return value
    if isinstance(value, str):
        return Text(value)
    raise ValueError("expected text here\nPut the text in quotes if it has a colon or starts with a bracket.")


def _name(value: object) -> Text:
    text = _text(value)
    if not re.fullmatch(r"[^\W\d][\w-]*|\d+[^\W\d][\w-]*", text):
        raise ValueError(f'"{text}" cannot be a name\nUse letters, digits and _, such as night_watch.')
    return text


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _keyword(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def short_form(key: str) -> BeforeValidator:
    """Let a bare value stand for a mapping with that one key."""
    return BeforeValidator(lambda value: value if isinstance(value, dict) else {key: value})


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
Words = Annotated[Text, PlainValidator(_text), _SCALAR]
Name = Annotated[Text, PlainValidator(_name), WithJsonSchema({"type": "string"})]
Prose = Words
Expression = Words
OneOrMore = Annotated[list[T], BeforeValidator(_listed)]
Keyword = Annotated[T, BeforeValidator(_keyword)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Printable(Model):
    """What every block has."""

    title: Prose | None = None
    die: Prose | None = None
    text: Prose | None = None
    long: Prose | None = None
    note: Prose | None = None
    secret: bool = False
    hidden: bool = False
    wide: bool = False
