"""Finding a chapter's images."""

import os
from pathlib import Path

from dicepress.blocks.chapters.source import Source
from dicepress.blocks.look import IMAGE_SUFFIXES
from dicepress.blocks.writer import Writer
from dicepress.files import inside
from dicepress.press.zine.pictures import pixels
from dicepress.problems import DicepressError, Location, fault


def find_image(writer: Writer, source: Source, address: str, where: Location) -> Path | None:
    """The file, from the chapter's folder or the book's. One that cannot be printed is noted."""
    remote = "://" in address or address.startswith(("//", "data:"))
    try:
        if remote or writer.book.folder is None:
            mend = "Save the image in the book's folder, and give its path."
            raise fault(f'"{address[:80]}" is not a file of the book, so it is not printed', where, mend, "file")
        beside = os.path.join(os.path.dirname(source.name.replace("\\", "/")), address)
        try:
            path = inside(writer.book.folder, beside, where)
        except DicepressError:
            path = inside(writer.book.folder, address, where)
        if path.suffix.lower() not in IMAGE_SUFFIXES:
            raise fault(f'"{address}" is not an image', where, "Save it as PNG, JPEG or SVG.", "file")
        pixels(path, where)
    except DicepressError as error:
        lenient = source.foreign or remote
        writer.problems += [each._replace(severity="warning") if lenient else each for each in error.problems]
        return None
    return path
