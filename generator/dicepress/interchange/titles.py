"""The titles of imported tables and notes, taken from the words that their author used."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from dicepress.interchange.found import ImportedFile, ImportedTable, Surroundings
from dicepress.interchange.languages import ROLL_VERBS
from dicepress.interchange.prose import literal, plain
from dicepress.interchange.which_die.die_names import dice_in, is_die_heading, is_roll_word, says_roll, without_dice
from dicepress.markdown.audience import has_secret
from dicepress.markdown.links import id_words, without_export_id
from dicepress.problems import Problem
from dicepress.rulebook.names import with_spaces

_VAGUE = re.compile(
    r"(?:(?:the|main|random|roll|dice) )*"
    r"(?:results?|text|effects?|outcomes?|descriptions?|entry|tables?(?: name)?|main|options?|column [0-9]+)?"
)
_NO_SUBJECT = re.compile(r"(?:(?:the|main|random|roll|rolling|dice) )*(?:tables?|results?|main)?")
_TABLE = "(?:table|tabelle|tabla|tableau|tabell?a)"
_NUMBER = r" [0-9]\w*+(?:[-–.][0-9]\w*+){0,3}+"
_CAPTION = re.compile(rf"(?:{_TABLE}(?:{_NUMBER}\.?)? ?[-:–—.] ?|: )(.+)", re.IGNORECASE)
_CAPTION_NUMBER = re.compile(rf"(?:: )?({_TABLE}{_NUMBER}) ?[-:–—.]", re.IGNORECASE)
_STEP_NUMBER = re.compile(r"^([0-9]{1,2})\\?[.)] ")
_BOLD = re.compile(r"(\*\*|__)[^*]+\1(?::| \(.{2,12}\):?)?|\*{3}[^*]+\*{3}")
_POINTS_BELOW = re.compile(r"\b(?:below|following|this table|these)\b", re.IGNORECASE)
_NAME = r"((?:[A-Z][\w'’-]* )(?:(?:[A-Z][\w'’-]*|of|and|by|the|&) ){0,5})"
_NAMED_BELOW = re.compile(rf"\b[Tt]he (?:following {_NAME}[Tt]able|{_NAME}[Tt]able,? below)")
_ASIDE, _ASIDE_MARK = re.compile(r"[(\[（][^()\[\]（）]*[)\]）]"), "\ue000"
_ROLL_VERB = re.compile(rf"(?i)\b(?:{ROLL_VERBS}) (?=[0-9]?[dw][0-9])")
_ORDER_AT_END = re.compile(
    r"(?:(?<=[?.!:]) |[,;] | [-–—]+ )(?:(?:you |then )?roll|throw|wirf|würfle|tira|lancez?|role)"
    r"(?: (?:an?|one|once|on|ein|una?|um))*$",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\*{2,3}([^*]{2,60})\*|([^:.!?(]{2,60}):|((?:[^\s:.!?(]{1,20} ?){1,3}+)\(")
_NO_NAME = re.compile(r"(?i)^(?:desc|description)$|^(?:it|they|you|he|she)\b|\b(?:is|are)\b|\b(?:an?|the|of|by|with)$")
_LONGEST_LABEL = 6
_TO_FIND = r"(?:for|to (?:randomly )?(?:determine|decide|choose|pick|select|find|generate))"
_ARTICLE = r"(?:(?:the|an?|its|his|her|their|your) )?(?:random )?"
_THING = r"(?P<thing>[a-z’'-]{3,20}(?: (?:of )?[a-z’'-]{3,20}){0,2}?)"
# In lower case: "roll a d6 for the weather:" and "to choose a name, roll a d6".
_PURPOSES = (
    re.compile(rf"\b[0-9]?d[0-9%]{{1,3}}\)? {_TO_FIND} {_ARTICLE}{_THING}(?: ?[:.(]| on the |$)"),
    re.compile(rf"(?:^|[.!?] ){_TO_FIND} {_ARTICLE}{_THING},? (?:roll|throw) (?:an? |one )?[0-9]?d[0-9%]"),
)
_NO_THING = re.compile(
    r"\b(?:what|which|who|whom|where|when|whether|how|why|each|every|one|them|this|that|these|those|they|you|"
    r"and|from|for|with|the|below|following|randomly|instead|now|rounds?|turns?|days?|hours?)\b"
)
_ENDS_UNFINISHED = re.compile(
    r"\b(?:an?|the|of|on|for|with|only|to|and|or|is|are|using|für|mit|auf|de|con|avec)$", re.I
)
_NO_TITLE = re.compile(
    r"(?:read ?me(?: first)?|index|home|main|source|brew|untitled|welcome|about|intro(?:duction)?|overview|preface|"
    r"foreword|(?:table of )?contents|credits|todo|einleitung|einführung|introducción|introduzione|introdução|"
    r"вступ(?:ление)?|введение|wstęp|(?:chapter|part) (?:[0-9]+|one|i)\b.*)",
    re.IGNORECASE,
)
RANGE_IN_TITLE = re.compile(r"\([0-9]{1,3}[-–][0-9]{1,3}\)$")
_SMALL_WORDS = {"the", "and", "for", "der", "die", "das", "und", "les", "des", "los", "las", "del"}
_SHEETS = (".xlsx", ".ods", ".csv", ".tsv")
_LONGEST_PART = 30
_MOST_SHARING_A_HEADING = 5


def title_from(name: str) -> str:
    """The title `Night encounters` for a file or folder called 02_night-encounters."""
    # GitHub adds a branch to a name. In `100 Rumours` the number is no place in an order.
    name = re.sub(
        r"(?<=\w)-(?:main|master)$|^(?:0[0-9]* +|[0-9]+ ?[-_.][-_. ]*)(?=[^\W\d])", "", without_export_id(name)
    )
    name = with_spaces(re.sub(r"^#+ ", "", name))
    words = name.replace("_", " ") if " " in name else re.sub("[-_]", " ", name)
    return literal(capitalised(" ".join(words.split()) or "Tables"))


def capitalised(words: str) -> str:
    starts_with_die = re.match(r"d[0-9%]", words)
    return words if starts_with_die else words[:1].upper() + words[1:]


def subject_of(heading: str) -> str:
    """A heading's words as a title: `Weather` for `Roll 1d6: Weather`. A die that the words need is kept."""
    words = plain(heading).rstrip(":/# ")
    bare = _without_roll(words)
    if is_roll_word(words) or re.fullmatch(r"\W*[0-9]+\W*", bare if dice_in(words) else ""):
        return ""
    is_inside = re.sub(r"\W", "", bare) not in re.sub(r"\W", "", words) or re.search(
        r"[dD][0-9]+ [0-9]*[dD][0-9]", words
    )
    # In "d8 The crew is...", it is the rows that finish the sentence.
    needs_die = _ENDS_UNFINISHED.search(bare) and not re.match(r"[0-9]?[dD][0-9]+:? [A-Z]", words)
    # "Roll of 10" says nothing without its first word.
    needs_roll = bare.startswith("of ")
    if not dice_in(words) or needs_die or needs_roll or (is_inside and not _ASIDE.search(words)):
        bare = re.sub(r"^roll (?:for|on)(?: the)? |^roll: ", "", words, flags=re.IGNORECASE)
    return capitalised(bare.replace("-", " ") if bare.islower() and " " not in bare else bare)


def _without_roll(words: str) -> str:
    """The words without their die or an order to roll it. In brackets, a die that is part of a phrase stays."""
    if not dice_in(words):
        return without_dice(words).rstrip(".:")
    asides = [_aside_without_roll(aside) for aside in _ASIDE.finditer(words)]
    bare = without_dice(_ASIDE.sub(_ASIDE_MARK, words))
    for aside in asides:
        bare = bare.replace(_ASIDE_MARK, aside, 1)
    bare = re.sub(r" [-–—] (?=[(\[])", " ", " ".join(bare.split())).strip(" :;,-–—")
    return _ORDER_AT_END.sub("", bare).rstrip(".:")


def _aside_without_roll(aside: re.Match[str]) -> str:
    """`(optional)` for `(optional, 1d6)`, and nothing for `(roll 1d6)`."""
    phrases = re.split(r"(?=[,;，、])", aside[0][1:-1])
    kept = "".join(phrase for phrase in phrases if not is_roll_word(_ROLL_VERB.sub("", phrase))).lstrip(",;，、 ")
    return f"{aside[0][0]}{kept}{aside[0][-1]}" if kept else ""


def captioned(prose: str) -> str | None:
    """`Omens` for `Table 3: Omens`, and for Pandoc's `: Omens`."""
    match = _CAPTION.fullmatch(plain(prose))
    return (captioned(match[1]) or match[1]) if match else None


def without_word_table(title: str) -> str:
    """`Omens` for `Table: Omens`. A title with a number, such as `Table 3: Omens`, stays whole."""
    return title if _CAPTION_NUMBER.match(plain(title)) else literal(captioned(title) or "") or title


def without_caption_number(title: str) -> str:
    return (captioned(title) or title) if _CAPTION_NUMBER.match(title) else title


def caption_in(paragraph: str) -> str | None:
    """A short line that names the table below it, such as `**Omens**` or `d6 Omens`. A sentence is no name."""
    if len(paragraph) > 100 or re.search("[。，]", paragraph):
        return None
    if caption := captioned(paragraph):
        return caption
    words = plain(paragraph)
    count, opens_with_roll = len(words.split()), says_roll(" ".join(words.split()[:1]))
    if _POINTS_BELOW.search(words) and (opens_with_roll or words.endswith((".", ":"))):
        return None
    if _BOLD.fullmatch(paragraph):
        is_sentence = words.endswith((".", "!")) and (count > 4 or opens_with_roll)
        return None if is_sentence or words.lower().rstrip(":") in ("note", "example", "or") else paragraph
    if count > 6 or words.endswith((".", ",")) or words.lower().startswith("roll") or re.search(r"\w\. ", words):
        return None
    is_name = all(word[0].isupper() and word.rstrip(":").isalpha() for word in words.split() if len(word) > 3)
    is_name = is_name and count > 1 and words[0].isupper() and not _ENDS_UNFINISHED.search(words.rstrip(":"))
    return paragraph if dice_in(words) or (is_name and ":" not in words[:-1]) else None


def label_in(prose: str) -> str:
    """The few words that open some text as its label, as in `Broken limb: roll d6...`."""
    label = _LABEL.match(prose) if not has_secret(prose) else None
    words = plain(label[1] or label[2] or label[3]) if label else ""
    name = subject_of(literal(without_dice(literal(words)) if dice_in(words) else words.strip(" ,.:")))
    is_short = name[:1].isalpha() and len(name.split()) <= _LONGEST_LABEL
    return name if is_short and not says_roll(words) and not _NO_NAME.search(name) else ""


def purpose_in(prose: str) -> str:
    """What a die is rolled for: `Weather` for "roll a d6 for the weather"."""
    words = "" if has_secret(prose) else plain(prose).lower()
    things = [found["thing"] for pattern in _PURPOSES for found in pattern.finditer(words)]
    if len(things) != 1 or _NO_THING.search(things[0]) or _VAGUE.fullmatch(things[0]):
        return ""
    return capitalised(things[0])


def title_in_place(prose: str, heading: str) -> str:
    """The title of rows that stay in this prose: its label, or else its heading and what they are rolled for."""
    purpose = purpose_in(prose)
    is_new = purpose.lower() not in heading.lower()
    return literal(label_in(prose)) or ": ".join(filter(None, [heading, literal(purpose) if is_new else ""]))


def _named_in(intro: str) -> str:
    """The name that the words just above a table give it. One or two words alone are that name."""
    words = _STEP_NUMBER.sub("", intro)
    name = label_in(words) or purpose_in(words) or (label_in(f"{words}:") if len(words.split()) <= 2 else "")
    return "" if _VAGUE.fullmatch(name.lower()) or name.lower() in ("note", "example") else name


def _bold_name_of_die(intro: str) -> str:
    """`Omens` for words that open as `**Omens (d6)** for the marsh only` does."""
    bold = _LABEL.match(intro)
    name = label_in(intro) if bold and bold[1] and dice_in(bold[1]) else ""
    return "" if _VAGUE.fullmatch(name.lower()) else name


def name_from_context(table: ImportedTable, context: Surroundings) -> None:
    """Give a table the nearest heading as its title, and note what could set it apart from others under that."""
    subjects = [subject for subject in map(subject_of, context.headings) if _says_something(subject)]
    if named := _NAMED_BELOW.search(plain(context.intro)):
        subjects.insert(0, (named[1] or named[2]).strip())
    elif table.roll and not table.around and (name := _bold_name_of_die(context.intro)):
        subjects.insert(0, name)
    above = subjects[0] if subjects else ""
    if above and (half := RANGE_IN_TITLE.fullmatch("".join(context.headings[:1]))):
        above += f" {half[0]}"
    # In a heading such as `2d6 + Wits`, the words belong to the die. A modifier that the prose adds leaves them free.
    is_all_die = table.die and ("+" in table.key_heading or not table.die.endswith(" + modifier"))
    has_own = is_die_heading(table.key_heading) and not is_all_die
    part = subject_of(table.part or (table.key_heading if has_own else ""))
    if not above and not part and table.keyed:
        part = _column_subject(table)
    if table.around and not part:
        part = _named_in(table.around[0])
    elif table.keyed and not part and above.lower() == context.note.lower():
        part = purpose_in(context.intro)
    if re.fullmatch("[A-Z]", plain(table.part)):
        part = plain(table.part)
    elif (_VAGUE.fullmatch(part.lower()) and not table.part) or part.lower() in above.lower() or _is_drawn(part):
        part = ""
    table.title = literal(": ".join(filter(None, (above, part))))
    table.part = literal(_column_subject(table) or (_named_in(context.intro) if table.keyed else ""))
    table.parent = literal("".join(subjects[1:2]))


def _is_drawn(words: str) -> bool:
    """Whether these are the marks of a map or a rule that was drawn in cells, such as `||||` or `Xx`."""
    return bool(re.fullmatch(r"(?i)[\W_x]*", words) or re.search(r"([^\w\s.!?])\1{2}", words))


def _says_something(subject: str) -> bool:
    """Whether a heading or caption could be a title. A creature's line of figures, set apart by bars, could not."""
    return not _NO_SUBJECT.fullmatch(subject.lower()) and not _is_drawn(subject) and subject.count("|") < 3


def _column_subject(table: ImportedTable) -> str:
    """What the column of results is headed, unless that could head any table."""
    if not table.keyed and len(table.headings) > 2:
        return ""
    return _heading_subject("".join(table.headings[:1] if table.keyed else table.headings[-1:]))


def _heading_subject(heading: str) -> str:
    subject = subject_of(heading)
    is_vague = _VAGUE.fullmatch(subject.lower()) or _is_drawn(subject) or re.fullmatch(r"[\W\d]*[A-Za-z]?", subject)
    return "" if is_vague or len(subject) > _LONGEST_PART else subject


def _use_first_column_that_differs(group: list[ImportedTable]) -> None:
    """Look-up tables under one heading are known by what they list, such as "Weapon" and "Armour"."""
    tables = [table for table in group if not table.keyed and len(table.rows) > 1]
    for headings in zip(*(table.headings for table in tables), strict=False):
        subjects = [_heading_subject(heading) for heading in headings]
        if len(set(filter(None, subjects))) > max(1, len(tables) / 2):
            for table, subject in zip(tables, subjects, strict=True):
                table.part = literal(subject)
            return


def is_title_of(heading: str, table: ImportedTable) -> bool:
    """Whether the table's title already says all that this heading or caption does."""
    if RANGE_IN_TITLE.fullmatch(heading):
        return table.title.endswith(heading)
    words = captioned(heading) or heading
    subjects = {subject_of(words), subject_of(_STEP_NUMBER.sub("", words))} - {""}
    title = plain(table.title).removesuffix(f" ({table.die or table.roll})")
    return any(title == subject or title.endswith(f": {subject}") for subject in subjects)


def keep_caption_number(caption: str, table: ImportedTable) -> None:
    """A title that stands in for the caption `Table 3: Omens` takes its number, since the text may refer to that.

    So does one that stands in for the step `2. Omens (d6)`.
    """
    step = _STEP_NUMBER.match(caption)
    if step and is_title_of(caption, table) and not re.search(rf"\b{step[1]}\\?[.)] ", table.title):
        table.title = f"{literal(step[1] + '.')} {table.title}"
    number = _CAPTION_NUMBER.match(plain(caption))
    if number and is_title_of(caption, table) and not _CAPTION_NUMBER.match(table.title):
        table.title = f"{literal(number[1])}: {table.title}"


def _sharing_titles(tables: Iterable[ImportedTable]) -> list[list[ImportedTable]]:
    alike = defaultdict(list)
    for table in tables:
        alike[table.title].append(table)
    return [group for group in alike.values() if len(group) > 1]


def tell_apart(tables: list[ImportedTable]) -> None:
    """Tables of one file that share a title add their column's heading, their block id or the heading above theirs."""
    for group in _sharing_titles(tables):
        _use_first_column_that_differs(group)
        title, parts, parents = group[0].title, Counter(t.part for t in group), {t.parent for t in group}
        is_only_a_holder = len(group) > _MOST_SHARING_A_HEADING or bool(re.search(r"(?i)\btables$", title))
        for table in group:
            is_own = table.part and (parts[table.part] == 1 or not table.block_id)
            part = table.part if is_own else _id_subject(table)
            differs = len(parts) > 1 or not is_own
            if part and differs and len(parts) >= len(parents) and part.lower() not in title.lower():
                stands_alone = (is_only_a_holder and table.keyed) or title.lower() in part.lower()
                table.title = part if stands_alone else f"{title}: {part}"
            elif len(parents) > 1 and table.parent and table.parent != title:
                table.title = f"{table.parent}: {title}"
    _add_dice(tables)
    _add_any_heading(tables)


def _add_dice(tables: list[ImportedTable]) -> None:
    """Tables that differ only in their die are known by it."""
    for group in _sharing_titles(table for table in tables if table.roll and not table.guessed):
        if len({table.roll for table in group}) == len(group):
            for table in group:
                table.title += f" ({table.die or literal(table.roll or '')})"


def _add_any_heading(tables: list[ImportedTable]) -> None:
    """Tables on one sheet that are still alike add a heading that the others lack, or else a number."""
    for group in _sharing_titles(table for table in tables if Path(table.where.file).suffix.lower() in _SHEETS):
        subjects = [dict.fromkeys(filter(None, map(_heading_subject, table.headings))) for table in group]
        counts = Counter(subject for each in subjects for subject in each)
        for number, (table, own) in enumerate(zip(group, subjects, strict=True), 1):
            if new := [each for each in own if counts[each] == 1 and each.lower() not in table.title.lower()]:
                table.title += f": {literal(new[0])}"
            elif number > 1 and (table.keyed or any(table.headings)):
                table.title += f" ({number})"


def _id_subject(table: ImportedTable) -> str:
    """The words of a block id, unless Obsidian made it up."""
    return title_from(table.block_id) if id_words(f"^{table.block_id}") else ""


def tell_notes_apart(documents: list[ImportedFile]) -> None:
    """Dice tables of different notes that share a title add that of their note, since a screen shows them together."""
    notes = {id(table): note for note in documents if note.source for table in note.tables if table.keyed}
    labels: tuple[Callable[[ImportedFile], str], ...] = (note_title, lambda note: title_from(Path(note.file).stem))
    for group in _sharing_titles(table for note in documents for table in note.tables if id(table) in notes):
        if all([row.cells for row in table.rows] == [row.cells for row in group[0].rows] for table in group):
            continue
        found = max(([label(notes[id(table)]) for table in group] for label in labels), key=lambda each: len(set(each)))
        for table, words in zip(group, found, strict=True):
            if len(set(found)) > 1 and words.lower() not in table.title.lower():
                table.title = f"{words}: {table.title}"


def names_nothing(title: str) -> bool:
    """Whether a title, such as "Home" or "Introduction", could open any book."""
    return bool(_NO_TITLE.fullmatch(title))


def own_title(top_headings: list[str], file: str, opens_file: bool) -> str:
    """The first of a file's top headings, if that is the title of the whole file and not only of its first part."""
    if not top_headings:
        return ""
    first, name = top_headings[0], with_spaces(Path(file).stem)
    if names_nothing(plain(title_from(name))) or (len(top_headings) == 1 and opens_file):
        return first
    shares_a_word = set(re.findall(r"[^\W_]{3,}", plain(first).lower())) & set(re.findall(r"[^\W_]+", name.lower()))
    is_named_by_hand = " " in name or name.istitle() or bool(re.match(r"[A-Z][a-z]+(?:[-_][^\W\d_]+){2}", name))
    if names_nothing(plain(first)) or (is_named_by_hand and not shares_a_word - _SMALL_WORDS):
        return ""
    return first


def note_title(document: ImportedFile) -> str:
    return document.title or title_from(Path(document.file).stem)


def _is_part_of_name(table: ImportedTable, name: str) -> bool:
    """Whether a table has only its column for a title, and its note's name says that better: "Beast" in "Beasts"."""
    is_in_name = re.search(rf"(?i)\b{re.escape(table.title)}(?:e?s|e?n)?\b", name)
    return table.title == table.part and table.title.lower() != name.lower() and bool(is_in_name)


def titled(document: ImportedFile) -> ImportedFile:
    """Drop the file's empty tables. Give each of the rest a title, and the file's secrecy."""
    is_alone = sum(not table.in_place for table in document.tables) == 1
    for table in document.tables:
        if is_alone and not table.in_place and _is_part_of_name(table, note_title(document)):
            table.title = ""
        table.title = table.title or literal(subject_of(note_title(document))) or note_title(document)
        table.secret |= document.secret
        if not table.rows:
            document.problems.append(Problem("this table has no rows", table.where, "Add some.", "warning", "unread"))
    document.tables = [table for table in document.tables if table.rows]
    tell_apart(document.tables)
    return document
