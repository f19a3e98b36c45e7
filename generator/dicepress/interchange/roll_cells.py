"""Roll cells as other people's files have them: with marks and remarks, or turned into dates by a spreadsheet."""

import re
from datetime import date, timedelta
from functools import lru_cache
from itertools import accumulate, pairwise
from math import inf, isfinite

from dicepress.interchange.languages import LANGUAGES
from dicepress.interchange.prose import plain
from dicepress.markdown.audience import has_secret
from dicepress.rulebook.ranges import Range, read_range

_SIGNS = str.maketrans("⚀⚁⚂⚃⚄⚅〜～ー─→、", "123456-----,") | {ord("①") + at: str(at + 1) for at in range(20)}
# Pictographs, but for the faces of dice.
_ORNAMENT = r"[\u2600-\u267f\u2686-\u2bff\U0001f300-\U0001faff]\ufe0f?"
_NATURAL = r"nat(?:u\w{3,6}|ürlich\w?)?\.?|натур\w{1,9}"
_CLUTTER = re.compile(
    rf"^(?:'|=?\"|#{{1,6}} ?|(?:from|von|de|da|od|от|від) (?=[0-9]+ \w+ [0-9])|"
    rf"{_ORNAMENT} ?(?:(?:{_NATURAL}) ?)?|[0-9]?d[0-9]+ ?[=:] ?|\(|\[|(?:{_NATURAL}|roll(?: of)?|on an?) ?)|"
    rf"(?<=[0-9]) (?:{_NATURAL}|=|=>|->)$|(?<=[0-9])\.(?= ?[-–] ?[0-9])|"
    r"(?:\[\^\w+\]|[\"\ufe0f\u20e3†‡¹²³%\]\\]|\.0+)+$|\b%|"
    rf"(?<=[0-9])(?: ?(?:!|{_ORNAMENT})){{1,3}}$"
)
# Each language's words between or after numbers, with the English that a range is read in.
_IN_ENGLISH = {
    rf"(?<=\d) (?:{'|'.join(getattr(words, field) for words in LANGUAGES.values())}){end}": english
    for field, end, english in (
        ("less", "$", " or less"),
        ("more", "$", " or more"),
        ("to", r" (?=\d)", " to "),
        ("either", r" (?=\d)", " or "),
    )
}
# Open ends in languages that have no labels, and as signs after the number.
_LESS = "baixo|меньше|менше|ниже|mniej|méně|minder|lager|mindre|lägre|vähemmän"
_MORE = "alto|больше|більше|выше|więcej|více|meer|hoger|mer|högre|enemmän"
_OPEN_ENDS = {
    re.compile(r"(?:(?:bis|hasta|até|fino a|jusqu.à|до|do) |\.\.\.? ?)([0-9]+)"): "<=",
    re.compile(rf"([0-9]+) ?(?:以下|이하|<=?|≤|↓|--|\w{{1,4}} -|(?:\w+ ){{0,2}}(?:{_LESS}))"): "<=",
    re.compile(r"(?:ab|от|od) ([0-9]+)"): ">=",
    re.compile(rf"([0-9]+) ?(?:以上|이상|>=?|≥|↑|\+\+|\w{{1,4}} \+|(?:\w+ ){{0,2}}(?:{_MORE}))"): ">=",
    re.compile(r"(?:unter|weniger als|(?:moins|menos) de|meno di|меньше|менее|poniżej) ([0-9]+)"): "<",
    re.compile(r"(?:über|mehr als|(?:plus|más|mais) de|più di|больше|более|powyżej) ([0-9]+)"): ">",
}
_BETWEEN = re.compile(
    r"(?:between|entre|zwischen|tra|fra|между) ([0-9]+) \w{1,3} ([0-9]+)|\[?([0-9]+)\] ?[-–] ?\[([0-9]+)"
)
# A dash in a file that was once read in the wrong encoding.
_BROKEN_DASH = re.compile("(?<=[0-9 ])(?:â€.?|\ufffd+)(?=[0-9 ])")
_SIGN_OF_RANGE = re.compile(r"[\d⚀-⚅①-⑳]|^[\W_]+$|dash;")
_RUN = re.compile(r"^[0-9]{1,2}(?:[-– ][0-9]{1,2}){2,19}$")
_REMARK = re.compile(r"((?:[\d_]|[^\w(]){0,30}(?:or \w{1,9})?) ?(\(.*\)|[:,]? [^\W\d_].*)")
# The range after a label is in brackets, or is set off by a mark.
_AFTER_LABEL = re.compile(r"(?<=\D) (?:\(([^()]{1,12})\)|\[([^\[\]]{1,12})\])$|(?<=\D)(?::| [·•–—=-]) (\d.{0,11})$")
_CHANCE = re.compile(r"(?<=[0-9+]) ?\(([~≈<]? ?[0-9][0-9.,]* ?%)\)$")
_NOTHING = ("", "n/a", "na", "x", "none", "...", "…")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_OTHER_MONTHS = {"mär": 3, "mrz": 3, "mai": 5, "okt": 10, "dez": 12, "fév": 2, "avr": 4, "déc": 12, "ene": 1, "abr": 4}
_SERIAL_DAYS = range(36526, 54789)
_SERIAL_START = date(1899, 12, 30)


# Large enough for the longest table, whose cells are looked at several times.
@lru_cache(maxsize=65536)
def range_in(cell: str) -> Range | None:
    """The range that a prose cell spells, if that is all it holds."""
    if len(cell) > 100 or not _SIGN_OF_RANGE.search(cell):
        return None
    if len(cell) < 10 and cell.isdecimal():
        return read_range(cell)
    text = _CHANCE.sub("", plain(re.sub(r"(?<=[0-9])<br>(?=[0-9])", ",", cell))).lower()
    text = _CLUTTER.sub("", re.sub("(?<=[⚀-⚅]) ?(?=[⚀-⚅])", ",", text).translate(_SIGNS))
    # Pandoc's dashes are typed as 1--2 and 1---2. In -4--2 the second hyphen is a minus.
    text = re.sub(r"(?<![-−–0-9])([0-9]+) ?---? ?(?=[0-9])", r"\1-", text)
    text = re.sub(r"^([0-9]+) ?[-–] ?[0-9]+\+$", r"\1+", _BROKEN_DASH.sub("-", text))
    text = _RUN.sub(_as_span, re.sub(r" \((or \w+)\)$", r" \1", text))
    if between := _BETWEEN.fullmatch(text):
        text = "-".join(filter(None, between.groups()))
    # Whatever word stands between neighbours, as in "5 или 6", both are meant.
    pair = re.fullmatch(r"([0-9]{1,3})(?:(:)| | ?\+ ?| [^\W\d]{1,5} )([0-9]{1,3})", text)
    if pair and (int(pair[3]) == int(pair[1]) + 1 or (pair[2] and len(text) == 3 and pair[1] < pair[3])):
        text = f"{pair[1]}-{pair[3]}"
    text = re.sub(
        r",(?= (?:or|and) [0-9])", "", re.sub(r"(?<=[0-9])(?: до | do | t/m | till | ?-> ?)(?=[0-9])", "-", text)
    )
    # 2,700 is one number.
    if re.search(r"\d,\d{3}\b", text) and not re.search(r"\d{3},", text):
        text = text.replace(",", "")
    if " " in text and text[0].isdigit() and len(text) < 20:
        for pattern, english in _IN_ENGLISH.items():
            text = re.sub(pattern, english, text)
    for open_end, sign in _OPEN_ENDS.items():
        if end := open_end.fullmatch(text):
            text = sign + end[1]
    return read_range(text) if text else None


def _as_span(run: re.Match[str]) -> str:
    """`1-3` for `1 2 3` and for `1-2-3`."""
    numbers = list(map(int, re.findall("[0-9]+", run[0])))
    return f"{numbers[0]}-{numbers[-1]}" if all(b == a + 1 for a, b in pairwise(numbers)) else run[0]


def chance_in(cell: str) -> str:
    """The percentage in a roll cell such as `01-02 (2%)`."""
    match = "%" in cell and range_in(cell) and _CHANCE.search(plain(cell))
    return match[1] if match else ""


def is_range(cell: str) -> bool:
    found = range_in(cell)
    return bool(found and found.spans)


def is_nothing(cell: str) -> bool:
    """Empty, or a dash or such that stands for empty."""
    return len(cell) < 12 and (range_in(cell) == Range(()) or plain(cell).lower() in _NOTHING)


def remarked_range(cell: str) -> tuple[Range, str] | None:
    """The range and the bare words of a cell such as `20 (critical)`, `Miss (2-6)` or `Hit: 7-9`."""
    if not _SIGN_OF_RANGE.search(cell) or has_secret(cell):
        return None
    words = plain(cell)
    # The dash in `1 - Eel` is no open end.
    if (match := _REMARK.fullmatch(words)) and is_range(key := re.sub(r" [-–—]$", "", match[1].strip())):
        return ranges_in([key])[0], match[2].lstrip(":, ")
    if (match := _AFTER_LABEL.search(words)) and is_range(key := match[1] or match[2] or match[3]):
        return ranges_in([key])[0], f"{words[: match.start()]}:"
    return None


def is_natural(cell: str) -> bool:
    """Whether a roll cell is for what the die shows before anything is added, as `Natural 20` is."""
    return bool(re.search(_NATURAL, cell.lower()))


def is_mistyped(cell: str) -> bool:
    """Two numbers with a slip of the finger between them, as in 91=94."""
    return bool(re.fullmatch(r"\d+ ?[=_] ?\d+", plain(cell)))


@lru_cache(maxsize=4096)
def undated(cell: str) -> Range | None:
    """The range that a spreadsheet took for this date. Day and month give the same range in either order."""
    if len(cell) < 5:
        return None
    parts = re.split(r"[-/., ]+", re.sub(r"[ t]0?0:00.*| 12:00(:00)? am", "", plain(cell).lower()).strip("."))
    if len(parts) == 1 and re.fullmatch("[0-9]{5}", parts[0]) and int(parts[0]) in _SERIAL_DAYS:
        day = _SERIAL_START + timedelta(int(parts[0]))
        parts = [str(day.year), str(day.month), str(day.day)]
    numbers = [int(part) if re.fullmatch("[0-9]{1,4}", part) else _month(part) for part in parts]
    named = sum(part.isalpha() for part in parts)
    is_date = len(parts) == 3 or (len(parts) == 2 and named == 1)
    if not is_date or not all(numbers) or named > 1:
        return None
    if len(parts) == 3:
        year = numbers.pop(0 if len(parts[0]) == 4 and parts[0].isdigit() else 2)
        if year < 20 or 100 <= year < 1900 or min(numbers) > 12 or max(numbers) > 31:
            return None
        # 5-40 cannot be a day, so it becomes the first of May 1940.
        if 1 in numbers and 1900 < year < 2000:
            numbers = [max(numbers), year % 100]
    return Range(((min(numbers), max(numbers)),))


def _month(word: str) -> int:
    if not word.isalpha() or len(word) > 9:
        return 0
    return _MONTHS.index(word[:3]) + 1 if word[:3] in _MONTHS else _OTHER_MONTHS.get(word[:3], 0)


def is_key(cell: str) -> bool:
    """Whether the cell was meant as a roll."""
    if is_range(cell):
        return True
    return len(cell) < 24 and any(map(str.isdigit, cell)) and bool(undated(cell) or is_mistyped(cell))


def ranges_in(cells: list[str]) -> list[Range]:
    return [found for cell in cells if (found := range_in(cell)) and found.spans]


def ranges_by_weight(weights: list[int]) -> list[Range]:
    """Consecutive ranges from 1, each as wide as its weight and at least 1 wide."""
    tops = accumulate((max(weight, 1) for weight in weights), initial=0)
    return [Range(((below + 1, top),)) for below, top in pairwise(tops)]


def bounds(ranges: list[Range]) -> tuple[int, int]:
    """The lowest and highest number written."""
    ends = [int(end) for found in ranges for span in found.spans for end in span if isfinite(end)]
    return min(ends, default=0), max(ends, default=0)


def are_single(ranges: list[Range]) -> bool:
    """Whether each range is one number."""
    return all(found.low == found.high for found in ranges)


def is_open_ended(ranges: list[Range]) -> bool:
    """Whether a range is like `6 or less` or `10+`."""
    return any(found.low == -inf or found.high == inf for found in ranges)


def is_orderly(ranges: list[Range]) -> bool:
    """Whether nearly every range follows on from the last, all upwards or all downwards."""
    steps = list(pairwise(ranges))
    rising = sum(first.spans < second.spans and second.low > -inf for first, second in steps)
    falling = sum(first.low > second.low for first, second in steps)
    return max(rising, falling) >= 0.8 * len(steps)


def coverage(ranges: list[Range]) -> float:
    """How many numbers the rows name, as a share of those between their ends: 1 with no gap or overlap."""
    low, high = bounds(ranges)
    named = sum(min(last, high) - max(first, low) + 1 for found in ranges for first, last in found.spans)
    return named / (high - low + 1)
