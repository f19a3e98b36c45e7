"""What a book and its zine sheets say about their look and their files."""

from dicepress.rulebook.models.base import Model, OneOrMore, Words


class Fonts(Model):
    text: OneOrMore[Words] = []
    headings: OneOrMore[Words] = []


class Look(Model):
    theme: Words | None = None
    accent: Words | None = None
    fonts: Fonts = Fonts()
    cover: Words | None = None
    css: Words | None = None
    templates: Words | None = None


class ZineOptions(Model):
    """The keys that only a zine sheet reads."""

    back: OneOrMore[Words] = []
