"""Makes secret the files, tables, columns and cells that their author has labelled so, and lists what was hidden."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from dicepress.blocks.chapters.excerpts import slug, split_target
from dicepress.interchange.found import ImportedFile, ImportedMonster, ImportedTable
from dicepress.interchange.notion.secret_pages import inside_secrets
from dicepress.interchange.prose import plain
from dicepress.interchange.tree import column_keys
from dicepress.markdown.audience import as_secret, has_secret, without_secrets
from dicepress.markdown.comments import find_comments
from dicepress.markdown.front_matter import front_matter
from dicepress.markdown.label_words import bare, is_label, is_secret_title, names_referee
from dicepress.markdown.labelled_cells import with_secret_words
from dicepress.markdown.labelled_passages import LABEL_MARKS, SECRET_FILE
from dicepress.markdown.links import link_words, without_export_id
from dicepress.markdown.secret_labels import as_secret_file, is_secret_path, labels_in, with_labels_marked
from dicepress.markdown.secrets import find_secrets
from dicepress.problems import Location, Problem, Text

_LINK = re.compile(r"\[\[([^\[\]|]+?)(?:\\?\|([^\[\]]*))?\]\]|\[([^\[\]]+)\]\(<?([^()<>]+)>?\)")
_ROLL = re.compile(r"`dice[^`]*`")
_MARKED_LATE = (".xlsx", ".xlsm", ".ods", ".csv", ".tsv", ".txt", ".text")
_MOST_LISTED = 40
_LONGEST_QUOTED = 50


def hide_labelled(documents: list[ImportedFile], folder: Path | None) -> None:
    """The names of files and folders count from this folder down, if any. One warning lists all that was hidden."""
    found: list[tuple[Location, str]] = []
    subpages = inside_secrets(documents)
    for document in documents:
        path = Path(document.file)
        is_named = document.file in subpages or (folder is not None and is_secret_path(path.relative_to(folder)))
        _mark_source(document, is_named)
        found += _marked_lines(document)
        if SECRET_FILE in (document.source or "") or (is_named and not document.source):
            document.secret, document.title, document.credits = True, "", {}
            found.append((Location(document.file), "the whole file"))
        for monster in document.monsters:
            monster.secret |= document.secret
            found += [(monster.where, f'"{label}" of {plain(monster.title)}') for label in _hide_in_monster(monster)]
        for table in document.tables:
            table.secret |= document.secret
            labels = list(_hide_in_table(table))
            found += [] if document.secret else [(table.where, label) for label in labels]
        _hide_inner_tables(document)
    if found:
        documents[0].problems.append(_listing(found))
    if names := _names(documents, are_secret=True):
        names -= _names(documents, are_secret=False)
        for table in (table for document in documents for table in document.tables if not table.secret):
            for row in table.rows:
                row.cells = [_without_names(cell, names) for cell in row.cells]


def _names(documents: list[ImportedFile], are_secret: bool) -> set[str]:
    """What links may call the notes and tables that are secret, or those that are not."""
    names = [plain(table.title) for each in documents for table in each.tables if table.secret == are_secret]
    for document in documents:
        if document.secret == are_secret:
            aliases = front_matter(document.source or "").fields.get("aliases", "").split(", ")
            names += [without_export_id(Path(document.file).stem), *aliases]
    return set(filter(None, map(slug, names)))


def _mark_source(document: ImportedFile, is_named: bool) -> None:
    """Markdown has its marks before it is read. The prose of a workbook or of plain text gets them here."""
    if not document.source:
        return
    is_unmarked = document.file.lower().endswith(_MARKED_LATE)
    if is_unmarked and (marked := with_labels_marked(document.source, False)) != document.source:
        document.source, seen = marked, without_secrets(marked)
        said = bare(seen)
        hidden = _secret_lines(marked)
        for table in document.tables:
            table.secret |= any(not hidden.isdisjoint(lines) for lines in table.lines)
            if not table.secret and bare(table.text) not in said:
                table.text = as_secret(table.text)
        document.title = document.title if bare(document.title) in said else ""
    if is_named:
        document.source = as_secret_file(document.source)


def _marked_lines(document: ImportedFile) -> Iterator[tuple[Location, str]]:
    if document.source and SECRET_FILE not in document.source and LABEL_MARKS.search(document.source):
        lines = document.source.split("\n")
        for number, line in enumerate(lines):
            if LABEL_MARKS.search(line):
                words = next(filter(bare, lines[number : number + 6]), line)
                is_same_file = document.file.lower().endswith((".md", ".txt"))
                yield Location(document.file, number + 1 if is_same_file else 0), _quoted(words)


def _secret_lines(text: str) -> set[int]:
    """The lines that are in a secret or a comment. A table of a workbook stands on an empty one."""
    lines, number, counted = set[int](), 0, 0
    for start, end in sorted([*find_comments(text), *((each.start, each.end) for each in find_secrets(text))]):
        number, counted = number + text.count("\n", counted, start), start
        if "\n" in text[start:end] or text[start - 1 : start] in ("", "\n"):
            following = re.compile(r"\s*").match(text, end)
            assert following
            lines.update(range(number, number + max(text.count("\n", start, following.end()), 1)))
    return lines


def _quoted(line: str) -> str:
    before, after = [*LABEL_MARKS.split(line, 1), ""][:2]
    words = " ".join(re.sub(r"<[^<>]*>|[*#>\\]", "", after if bare(after) else before).split())
    return f'"{words[:_LONGEST_QUOTED]}…"' if len(words) > _LONGEST_QUOTED else f'"{words}"'


def _hide_in_table(table: ImportedTable) -> Iterator[str]:
    """Hide what is labelled, and say what that was. A table whose main column is secret has nothing left to show."""
    columns = [index for index, heading in enumerate(table.headings) if _is_secret_column(table, index, heading)]
    if not table.secret and (is_secret_title(table.title) or next(iter(column_keys(table))) in columns):
        table.secret = True
        yield f'the table "{plain(table.title)}"'
    table.text = with_secret_words(table.text)
    if table.secret:
        return
    for index in columns:
        yield f'the column "{plain(table.headings[index])}"'
        table.headings[index] = as_secret(table.headings[index])
    changed = False
    for row in table.rows:
        is_secret_row = not table.keyed and len(row.cells) > 1 and _opens_with_label(row.cells[0])
        for index, cell in enumerate(row.cells):
            new = as_secret(cell) if is_secret_row and not has_secret(cell) else with_secret_words(cell)
            if new != cell and index not in columns:
                row.cells[index], changed = Text(new, cell.where), changed or has_secret(new)
    if changed:
        yield f'some words in the table "{plain(table.title)}"'


def _hide_inner_tables(document: ImportedFile) -> None:
    """Rows that were read from inside a cell or a stat block are secret if any of that is."""
    holders = {
        cell.where: table
        for table in document.tables
        for row in table.rows
        for cell, heading in zip(row.cells, table.headings, strict=False)
        if table.secret or has_secret(cell) or has_secret(heading)
    }
    monsters = (each for each in document.monsters if any(map(has_secret, (*each.stats, *each.details, *each.text))))
    lines = {number for monster in monsters for number in monster.lines}
    for table in document.tables:
        is_in_monster = table.in_place and table.lines[0].start in lines
        table.secret |= is_in_monster or holders.get(table.where, table) is not table


def _hide_in_monster(monster: ImportedMonster) -> list[str]:
    """Mark each stat that has a label for its name, and give those names."""
    labels = [name for name in (*monster.stats, *monster.details) if is_label(name) and not has_secret(name)]
    for stats in monster.stats, monster.details:
        marked = {as_secret(name) if name in labels else name: value for name, value in stats.items()}
        stats.clear()
        stats.update(marked)
    monster.text = list(map(with_secret_words, monster.text))
    return labels


def _opens_with_label(cell: str) -> bool:
    return is_label(cell) or any(at == 0 for at, _ in labels_in(cell))


def _is_secret_column(table: ImportedTable, index: int, heading: str) -> bool:
    """A column of numbers under "DM" is of dice modifiers."""
    if has_secret(heading) or not is_secret_title(heading):
        return False
    return not names_referee(heading) or any(len(row.cells[index].split()) > 2 for row in table.rows)


def _without_names(cell: Text, names: set[str]) -> Text:
    """The cell with each link that would print the name of a secret note marked as secret.

    A link in code is a roll. It is left whole, and makes its own table secret.
    """
    if "[[" not in cell and "](" not in cell.where.source:
        return cell
    prose = str(cell)
    for link in _LINK.finditer(_ROLL.sub("", f"{cell} {cell.where.source}")):
        address, label = link[1] or unquote(link[4]), link[2] or link[3] or ""
        named = names.intersection(slug(link_words(each)) for each in split_target(address))
        typed = link[0] if link[1] else label
        if any(not label or name in slug(label) for name in named) and typed in without_secrets(prose):
            prose = prose.replace(typed, as_secret(typed))
    return Text(prose, cell.where)


def _listing(found: list[tuple[Location, str]]) -> Problem:
    lines = []
    for where, what in found[:_MOST_LISTED]:
        name = Path(where.file).name
        lines.append(f"{without_export_id(name)}{f':{where.line}' if where.line else ''}: {what}")
    if len(found) > _MOST_LISTED:
        lines.append(f"and {len(found) - _MOST_LISTED:,} more")
    message = "1 passage is" if len(found) == 1 else f"{len(found):,} passages are"
    lines.append("To let the players read one, reword its label, or end its line with <!-- dicepress: open -->")
    return Problem(f"{message} labelled secret, and kept from the players", None, "\n".join(lines), "warning", "label")
