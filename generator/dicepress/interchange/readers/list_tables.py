"""Decides which lists are tables: numbered, keyed by ranges, or just counted by a die in their title."""

import re
from itertools import pairwise, takewhile

from dicepress.interchange.found import CellGrid, Cells, ImportedRow, ImportedTable, Surroundings
from dicepress.interchange.prose import BREAK, plain
from dicepress.interchange.readers.lists import are_amounts
from dicepress.interchange.roll_cells import are_single, bounds, coverage, is_key, is_orderly, ranges_in
from dicepress.interchange.titles import caption_in
from dicepress.interchange.which_die.die_names import (
    NamedDie,
    dice_in,
    faces,
    fits,
    implied_die,
    implied_digit_dice,
    is_roll_word,
    says_roll,
    sentences_in,
)
from dicepress.interchange.which_die.evidence import are_announced_as_steps, is_instruction, is_sequence
from dicepress.interchange.which_die.infer_die import infer_die
from dicepress.interchange.which_die.told_dice import (
    dice_ordered_for_tables,
    die_for_rows,
    last_sentences,
    lists_things_to_roll_for,
    names_table,
    ordered_dice,
    orders_unnamed_die,
    points_above,
    points_below,
    spoken_dice,
    states_count,
    titles_with_dice,
)
from dicepress.markdown.audience import has_secret
from dicepress.problems import Text

_RANGE_ASIDE = re.compile(
    r"([^()]{1,40}?)(?: \(| \\?\[|(?::| [-–—=]) (?=[-–+0-9]+$))([-–+0-9 ]{1,9})(?:\)|\\?\]|$)(.*)"
)
_ENDS_IN_DIE = re.compile(r"[^\W\d][0-9]{1,3}\)?:$")
_OPENS_WITH_DIE = re.compile(r"([0-9]?)[dDwWkKкК][0-9]{1,3}:? +(\w)")
_BOLD_LEAD = re.compile(r"\*\*([^*]{3,60}?)[.:]?\*\*")
_DIE_SET_OFF = re.compile(r"[(\[?,] ?1?[^\W\d][0-9]{1,3}[)\]]*[ .:…?]*$")
_LONGEST_LABEL, _FEWEST_BARE, _FEWEST_COUNTED = 160, 4, 6
_MOST_ON_A_LINE = 12
_DIGIT_PAIR = re.compile(r"([1-8]) ?[-–,/] ?([1-8])")
_MARKDOWN_NUMBER = re.compile(r"[\s>]*[0-9]+[.)](?: |$)")
_UNMARKED_NUMBER = re.compile(r"\s*+[0-9]++ [^\W\d]")
_OF_ROLLS = re.compile(r"(?i)\W*(?:very )?(?:low|mid|high|average)\w* (?:rolls|results|numbers)\b")
_SENDS_ON = re.compile(r"(?i)roll (?:once |twice )?on\b")
_INNER_ITEM = re.compile(rf"(?:^|{BREAK})([1-8])\\?\. ")


def list_grid(grid: CellGrid, is_pasted: bool) -> CellGrid | None:
    """The list with a roll for each item, if it is a table. Pasted text is taken for one more readily than notes."""
    if len(grid.rows) < 2:
        return None
    if roll := _die_with_rest_told(grid):
        return grid._replace(rows=[[Text(roll, grid.where), Text("", grid.where)], *grid.rows], is_list=True)
    grid = grid._replace(
        rows=_with_shared_lines_split(_keyed_by_asides(grid.rows)), context=_without_stray_intro(grid.context)
    )
    grid = grid._replace(rows=_inner_lists_as_digits(grid), context=_with_label_as_title(grid))
    if all(_OF_ROLLS.match(text) for _, text in grid.rows):
        return None  # "Lower rolls (2-5) are kind" only describes some other table.
    keys = _keys(grid, is_pasted)
    ranges = ranges_in(keys)
    if not ranges or sum(map(is_key, keys)) < 0.8 * len(keys) or not is_orderly(ranges):
        return None
    if len(keys) == 2 and coverage(ranges) < 0.5 and min(ranges).high == 1:
        return None  # "On a 1" and "On a 20" are remarks on a roll.
    if len(keys) < 4 and coverage(ranges) < 1 and ranges != sorted(ranges) and not dice_named_for_list(grid.context):
        return None  # These are figures, such as "6 turns" above "1-4 targets".
    rows = [[Text(key, row[0].where), row[1]] for key, row in zip(keys, grid.rows, strict=True)]
    is_bare = is_pasted and all(len(row[1]) < 400 for row in rows) and bool(implied_die(ranges))
    # Numbered lines under a paragraph are more often its points than a table that was pasted alone.
    are_few_amounts = len(rows) < _FEWEST_BARE and _have_no_marks(grid)
    are_points = are_few_amounts or is_sequence(grid.context) or bool(grid.context.earlier.strip())
    is_bare = is_bare and not (are_single(ranges) and are_points)
    if not grid.is_rolled:
        if _are_steps(grid) and are_single(ranges):
            return None
        if not is_bare and (_count_something([row[1] for row in rows]) or not _takes_die(rows, grid)):
            return None
    header = [[Text("Roll", grid.where), Text("", grid.where)]] if is_bare else []
    return grid._replace(rows=header + rows, is_list=True)


def named_list_grid(grid: CellGrid) -> CellGrid | None:
    """The same for rows in an unusual place, which must be just the faces of a die that is named for them."""
    ranges = ranges_in([key for key, _ in grid.rows])
    is_named = any(fits(die.roll, ranges) for die in dice_round_list(grid.context))
    is_whole = coverage(ranges) == 1 or implied_digit_dice(ranges)
    is_sure = not ranges or (is_named and is_whole and _has_die(grid))
    return list_grid(grid, is_pasted=False) if is_sure else None


def dice_named_for_list(context: Surroundings) -> tuple[NamedDie, ...]:
    """The dice in the title of a list, and those that the paragraph above it says to roll or ends with."""
    last = last_sentences(context.intro, 1)
    label = spoken_dice(last) if _ENDS_IN_DIE.search(last[-20:]) else ()
    return (*spoken_dice(titles_with_dice(context)[0]), *ordered_dice(context.intro), *label)


def dice_round_list(context: Surroundings) -> tuple[NamedDie, ...]:
    """The same, and those that are named further off, which may be for something else."""
    labels = [*titles_with_dice(context)[1:2], last_sentences(context.intro, 2)]
    orders = (context.order, context.section, context.lead_up, context.openings)
    further = (*(die for words in labels for die in spoken_dice(words)), *ordered_dice("\n".join(orders)))
    return (*dice_named_for_list(context), *further)


def other_list_grid(grid: CellGrid) -> CellGrid | None:
    """A numbered list that is no table, but may be a part of one whose other rows are above or below it."""
    ranges = ranges_in([key for key, _ in grid.rows])
    if len(ranges) != len(grid.rows) or ranges != sorted(ranges) or _are_steps(grid):
        return None
    return grid._replace(context=_without_stray_intro(grid.context), is_list=True)


def _die_with_rest_told(grid: CellGrid) -> str | None:
    """The die of a list that has only its first faces, under words such as "Roll d12. On 7-12 nothing happens"."""
    words, ranges = grid.context.intro, ranges_in([key for key, _ in grid.rows])
    dice = ordered_dice(words)
    if len(dice) != 1 or dice[0].modified or len(ranges) != len(grid.rows) or coverage(ranges) != 1:
        return None
    totals, (low, high) = faces(dice[0].roll), bounds(ranges)
    if not totals or low != totals[0] or high >= totals[-1] or _are_steps(grid):
        return None
    rest = rf"\b(?:on|of|an?) {high + 1}(?: ?(?:[-–]|to|or) ?{totals[-1]}\b|\+| or (?:more|higher|above))"
    return dice[0].roll if re.search(rest, plain(words).lower()) else None


def _without_stray_intro(context: Surroundings) -> Surroundings:
    """A paragraph above a list's own label is about something else, unless it points to what follows."""
    label = context.section.rpartition("\n")[2]
    is_labelled = bool(context.headings) and label == context.headings[0]
    if is_labelled and not points_below(context.intro) and not dice_ordered_for_tables(context.intro):
        return context._replace(intro="")
    return context


def _with_label_as_title(grid: CellGrid) -> Surroundings:
    """A line such as `d8 The mood of the crew is...` or `**Mood (d8).** More words` names a list that fits its die."""
    context, words = grid.context, plain(grid.context.intro)
    # A paragraph may come between a list and its label.
    *_, above, last = "", "", *context.section.split("\n")
    if last == context.intro and caption_in(above or ".") and die_for_rows(above, len(grid.rows)):
        return context if spoken_dice(last) else context._replace(headings=(above, *context.headings))
    opening, bold = _OPENS_WITH_DIE.match(words), _BOLD_LEAD.match(context.intro)
    if bold and bold.end() < len(context.intro) and not opening:
        label, intro = bold[1], context.intro
    elif opening and len(words) <= _LONGEST_LABEL and len(sentences_in(words.rstrip(". "))) == 1:
        label, intro = context.intro, ""
    else:
        return context
    dice, ranges = dice_in(label), ranges_in([key for key, _ in grid.rows])
    if len(dice) != 1 or dice[0].modified or (bold and intro and not die_for_rows(label, len(faces(dice[0].roll)))):
        return context
    is_whole = len(faces(dice[0].roll)) == len(grid.rows) or (fits(dice[0].roll, ranges) and coverage(ranges) == 1)
    # "1d4 wolves guard the door" may stand above any list of four.
    is_amount = bool(opening and opening[1] and opening[2].islower()) and (len(ranges) < 6 or not spoken_dice(label))
    if not is_whole or is_amount or (intro and ordered_dice(intro)):
        return context
    return context._replace(headings=(label, *context.headings), intro=intro)


def _keyed_by_asides(rows: list[Cells]) -> list[Cells]:
    """Items such as `Eel (1-2): it bites` or `Eel: 1-2`, with those ranges as their keys. Other items are unchanged."""
    asides = []
    for _, text in rows:
        if not (aside := _RANGE_ASIDE.fullmatch(text)):
            return rows
        asides.append(aside)
    ranges = ranges_in([aside[2] for aside in asides])
    if len(ranges) != len(rows) or are_single(ranges) or coverage(ranges) != 1:
        return rows
    pairs = zip(asides, rows, strict=True)
    return [[Text(aside[2], key.where), Text(aside[1] + aside[3], text.where)] for aside, (key, text) in pairs]


def _with_shared_lines_split(rows: list[Cells]) -> list[Cells]:
    """The items, and any that fill a gap in their numbers from the line above, as in `7. Eel. 8. Owl.` over `9.`."""
    split: list[Cells] = []
    for (key, text), (following, _) in pairwise(rows):
        missing = range(int(key) + 1, int(following)) if key.isdecimal() and following.isdecimal() else range(0)
        numbers = "|".join(map(str, missing[:_MOST_ON_A_LINE])) if not has_secret(text) else ""
        first, *rest = re.split(rf" d?({numbers})\\?[.):] ", text) if numbers else [text]
        if rest and list(map(int, rest[::2])) == list(missing):
            pairs = zip([key, *rest[::2]], [first, *rest[1::2]], strict=True)
            split += [[Text(number, key.where), Text(words, text.where)] for number, words in pairs]
        else:
            split.append([key, text])
    return split + rows[-1:]


def _inner_lists_as_digits(grid: CellGrid) -> list[Cells]:
    """Six items of six each, under `d66`, as rows from 11 to 66. An outer item's own words start each of its rows."""
    if len(grid.rows) != 6 or not any(die.roll == "d66" for die in dice_named_for_list(grid.context)):
        return grid.rows
    rows = []
    for ten, (key, text) in enumerate(grid.rows, 1):
        label, *inner = _INNER_ITEM.split(text)
        if key != str(ten) or inner[::2] != list("123456") or has_secret(text):
            return grid.rows
        lead = f"{label.rstrip(':')}: " if label else ""
        rows += [
            [Text(f"{ten}{unit}", key.where), Text(lead + words, text.where)]
            for unit, words in enumerate(inner[1::2], 1)
        ]
    return rows


def _keys(grid: CellGrid, is_pasted: bool) -> list[str]:
    """The items' rolls. Items that are only counted take the faces of a die that is named for them."""
    typed = _typed_keys(grid)
    counted = [str(number) for number in range(1, len(typed) + 1)]
    roll = None if grid.is_rolled else _die_for_items(grid) or (None if any(typed) else _die_if_numbered(grid))
    totals = list(map(str, faces(roll))) if roll else []
    if not any(typed):
        return counted if grid.is_rolled or orders_unnamed_die(grid.context, len(typed)) else totals
    # Markdown counts on from a list's first number, so its author never sees a slip in a later one.
    is_renumbered = not is_pasted and all(_MARKDOWN_NUMBER.match(key.where.source) for key, _ in grid.rows)
    if totals and (typed == counted or (is_renumbered and typed[0] in ("1", totals[0]))):
        return totals
    if _repeat_one_number(typed):
        return [] if _have_no_marks(grid) and not grid.is_rolled else counted
    return counted if is_renumbered and (typed[0], typed[-1]) == ("1", counted[-1]) else typed


def _typed_keys(grid: CellGrid) -> list[str]:
    """The keys, with pairs such as `1-2` joined up if they are a d66. They are blank if they are bullets' amounts."""
    keys: list[str] = [key for key, _ in grid.rows]
    if not keys[0] and are_amounts(keys):
        return [""] * len(keys)
    # In `1. 1. 1. 4-5. 6+` the first rows were left for Markdown to count.
    ones = len(list(takewhile("1".__eq__, keys)))
    if 1 < ones < len(keys) and bounds(ranges_in(keys[ones : ones + 1]))[0] == ones + 1:
        return [*map(str, range(1, ones + 1)), *keys[ones:]]
    pairs = [pair[1] + pair[2] for key in keys if (pair := _DIGIT_PAIR.fullmatch(key))]
    return pairs if len(set(pairs)) == len(keys) >= 16 and implied_digit_dice(ranges_in(pairs)) else keys


def _repeat_one_number(keys: list[str]) -> bool:
    """Whether the items were left for a program to number, as in `1. 1. 1.`."""
    repeats = sum(first == second for first, second in pairwise(keys))
    return set(keys) == {"1"} or (keys[0] in ("0", "1") and len(keys) > 3 and repeats >= len(keys) / 2)


def _have_no_marks(grid: CellGrid) -> bool:
    """Whether each item's number has only a space between it and a word, as an amount does."""
    return all(_UNMARKED_NUMBER.match(key.where.source) for key, _ in grid.rows)


def _die_for_items(grid: CellGrid) -> str | None:
    """The die of the title or of the words just above, if it has a face for each item."""
    count = len(grid.rows)
    words = last_sentences(grid.context.intro, 2)
    is_set_off = _DIE_SET_OFF.search(words[-20:]) and (count >= 6 or "?" in words or words.endswith(":"))
    is_label = says_roll(words) or (count >= 6 and names_table(words)) or len(words.split()) <= 6 or bool(is_set_off)
    is_label = is_label and not states_count(last_sentences(grid.context.intro, 1), count)
    below = grid.context.below if points_above(grid.context.below) else ""
    labels = (titles_with_dice(grid.context)[0], words.replace("?", ":") if is_label else "", below)
    return next(filter(None, (die_for_rows(label, count) for label in labels)), None)


def _die_if_numbered(grid: CellGrid) -> str | None:
    """The one named die that many unnumbered items would get if they were numbered with its faces."""
    count = len(grid.rows)
    if count < _FEWEST_COUNTED or states_count(last_sentences(grid.context.intro, 1), count):
        return None
    rolls = {die.roll for die in dice_round_list(grid.context) if not die.modified} & {f"d{count}", f"1d{count}"}
    if not rolls or _are_steps(grid):
        return None
    trial = _trial([[Text(str(face), key.where), text] for face, (key, text) in enumerate(grid.rows, 1)], grid)
    is_named = infer_die(trial, grid.context) and trial.roll in rolls and not trial.inferred and not trial.guessed
    return trial.roll if is_named else None


def _are_steps(grid: CellGrid) -> bool:
    """Whether the items are things to do. The more plainly a die is named for them, the more that takes to show."""
    context = grid.context
    if are_announced_as_steps(context) or lists_things_to_roll_for(context):
        return True
    if any(len(faces(die.roll)) == len(grid.rows) for die in spoken_dice(titles_with_dice(context)[0])):
        return False
    are_orders = [is_instruction(row[1]) for row in grid.rows]
    share = sum(are_orders) / len(are_orders)
    if any(len(faces(die.roll)) == len(grid.rows) for die in ordered_dice(last_sentences(context.intro, 1))):
        # A table's rows may each send the reader on to another.
        return share > 0.7 and not all(_SENDS_ON.match(plain(text[:40])) for _, text in grid.rows)
    return share > 0.5 or (are_orders[0] and share > 0.3)


def _count_something(texts: Cells) -> bool:
    """Whether the numbers are amounts, as in `1-2 heroes: once` and `3-4 heroes: twice`."""
    units = [re.match(r"([^\W\d]+?)(?:es|s)*:", plain(text[:40]).lower()) for text in texts]
    return all(unit and not is_roll_word(unit[1]) for unit in units) and len({unit[1] for unit in units if unit}) == 1


def _trial(rows: list[Cells], grid: CellGrid) -> ImportedTable:
    return ImportedTable(grid.where, [ImportedRow(key, [text]) for key, text in rows], [""], is_list=True)


def _has_die(grid: CellGrid) -> bool:
    trial = _trial(grid.rows, grid)
    return infer_die(trial, grid.context) and bool(trial.roll)


def _takes_die(rows: list[Cells], grid: CellGrid) -> bool:
    """Whether the rows would get a die. Ranges that are said to be rolled are a table even without one."""
    trial = _trial(rows, grid)
    is_dice_table = infer_die(trial, grid.context)
    return is_dice_table and (bool(trial.roll) or (coverage(trial.ranges) == 1 and not are_single(trial.ranges)))
