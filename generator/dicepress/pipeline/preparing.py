"""All of a build that comes before paper: load, check, compose."""

from pathlib import Path

from dicepress.blocks.sheets import sheets_of
from dicepress.collector import paused_collector
from dicepress.dice.tokens import key
from dicepress.pipeline.checking import Composer, check_book
from dicepress.pipeline.foreign import check_foreign, is_foreign, source_files
from dicepress.pipeline.loading import load_book
from dicepress.pipeline.orders import Order, Prepared, Proof
from dicepress.press.paper import paper_name
from dicepress.problems import DicepressError, UsageError
from dicepress.shelf import Shelf


@paused_collector()
def prepare(path: Path, order: Order) -> Prepared:
    try:
        paper = paper_name(order.paper, None) if order.paper else None
    except DicepressError as error:
        raise UsageError(*error.problems) from None
    shelf, place = Shelf(order.cache, "answers"), str(path.resolve())
    try:
        book, foreign = load_book(path, dict(order.use)), is_foreign(path)
        book.answers.earlier.update(shelf.get(place) or {})
        composer = Composer(book, paper, order.ink_saving)
        report = check_book(composer, check_foreign(path) if foreign else None)
    except UsageError:
        raise
    except DicepressError as error:
        return Prepared(error.problems)
    book.answers.keep(lambda answers: shelf.put(place, answers))
    models, look = sheets_of(book), book.model.look
    wanted = set(map(key, order.only))
    proofs = [
        Proof(sheet, models[name].readers)
        for name, sheet in composer.sheets.items()
        if not wanted or key(name) in wanted
    ]
    chapters = [*book.model.chapters, *(name for model in models.values() for name in model.chapters or ())]
    has_files = foreign or chapters or look != type(look)(theme=look.theme, accent=look.accent)
    texts = source_files(path) if foreign else [(book.folder or path) / name for name in chapters]
    return Prepared(
        report.problems, tuple(proofs), tuple(map(str, models)), book.folder if has_files else None, tuple(texts)
    )
