"""Roll cells that each have a label beside their range, as `Miss (2-6)` and `7-9: Wary` do."""

from dicepress.interchange.layouts.section import GridSection, is_run
from dicepress.interchange.prose import literal
from dicepress.interchange.roll_cells import are_single, remarked_range
from dicepress.interchange.which_die.die_names import dice_in, is_roll_word, says_roll
from dicepress.interchange.which_die.evidence import is_measure
from dicepress.problems import Text


def with_labels_apart(section: GridSection) -> GridSection | None:
    """The section with the labels of its first column in a column of their own, if every cell there has one."""
    heading = section.header[0]
    if section.ranges[0] or len(section.body) < 2 or (is_measure(heading) and not dice_in(heading)):
        return None
    if not remarked_range(section.body[0][0]) or any(map(_is_numbered_list, section.columns[1:])):
        return None
    parts = [found for row in section.body if (found := remarked_range(row[0]))]
    ranges, labels = [span for span, _ in parts], [_bare(label) for _, label in parts]
    # The same word after each number is a unit, as in `1-2 days`.
    are_units = len({label.rstrip("s") for label in labels}) < 0.7 * len(labels)
    if len(parts) < len(section.body) or not is_run(ranges) or are_units:
        return None
    # Many things are numbered one by one, or have a figure after their name.
    if are_single(ranges) and not (dice_in(heading) or says_roll(heading)):
        return None
    blank = Text("", heading.where)
    die = Text("".join(named.roll for named in dice_in(heading)[:1]), heading.where)
    header = [heading, blank] if is_roll_word(heading) else [die or heading, heading]
    body = [
        [Text(str(span).replace(", ", "/"), row[0].where), Text(literal(label), row[0].where), *row[1:]]
        for span, label, row in zip(ranges, labels, section.body, strict=True)
    ]
    return GridSection([*header, *section.header[1:]], body, section.where)


def _is_numbered_list(cells: list[str]) -> bool:
    ranges = [found[0] for cell in cells if cell.lstrip("*_")[:1].isdigit() and (found := remarked_range(cell))]
    return len(ranges) == len(cells) and is_run(ranges)


def _bare(label: str) -> str:
    is_in_brackets = label.startswith("(") and label.index(")" if ")" in label else "(") == len(label) - 1
    return label[1:-1] if is_in_brackets else label.removesuffix(":")
