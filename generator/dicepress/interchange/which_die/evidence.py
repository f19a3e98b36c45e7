"""What a table's headings, its results and the words around it say about whether its numbered rows are rolled."""

import re
from collections import Counter
from math import inf

from dicepress.interchange.found import Cells, ImportedTable, Surroundings
from dicepress.interchange.prose import BREAK, plain
from dicepress.interchange.roll_cells import are_single, bounds, coverage, is_nothing, is_orderly, ranges_in
from dicepress.interchange.which_die.die_names import calls_random, dice_in, is_roll_word, says_roll
from dicepress.interchange.which_die.pools import speaks_of_pool
from dicepress.interchange.which_die.told_dice import (
    invites_roll,
    last_sentences,
    names_table,
    ordered_dice,
    orders_roll,
    points_below,
    spoken_dice,
    title_of,
    without_other_rolls,
)

# Few things but a dice table have exactly 20, 30 or 100 numbered rows.
SURELY_ROLLED = 20
_SHORT_LEAD_IN = 200
# Things that are counted in order, so that their numbers are no faces of a die.
_SEQUENCES = (
    r"levels?|lvl?|ranks?|tiers?|steps?|phases?|stages?|tracks?|clocks?|countdown|segments?|degrees?|months?|chapters?|"
    r"n[ií]ve(?:l|les|is)|niveaux?|stufen?|schritte?n?|livell[oi]|pass?os?|[ée]ta(?:pes?|pas?)|poziom\w*|уров(?:ень|ни)"
)
_MEASURES = re.compile(
    rf"\b(?:{_SEQUENCES}|scores?|cr|challenge|xp|hd|hit dic?e|hp|ages?|years?|days?|weeks?|hours?|rounds?|turns?|"
    r"pages?|costs?|prices?|points?|size|rating|dc|ac|slots?|distances?|speed|version|rooms?|areas?|sessions?|successes|"
    r"players?|heroes|hex(?:es)?|time|fame|sanity|loyalty|stress|corruption|margin|difference|population|qty|quantity|"
    r"spent|taken|lost|stärke|geschick\w*|konstitution|intelligenz|weisheit|fuerza|for[cçz][ae]|destreza|"
    r"attribut\w*|stats?|abilit(?:y|ies)|difficulty|target|(?:dad[oi]s?|dés?) (?:de |di )?(?:vi[dt]a|vie|golpe)|"
    r"trefferwürfel|\w*anzahl|skills?|intensity|reputation|renown|temperature|depth|height|"
    r"armou?r|floors?|watch(?:es)?|seasons?|models|wounds|mods?|"
    r"(?:number|no\.?|#) of \w+|dice (?:pool|rolled|spent)|pool|str|dex|con|int|wis|cha|strength|dexterity|"
    r"constitution|intelligence|wisdom|charisma)\b|\[(?:sum|dice)\]|レベル|等级|等級|生命骰|체력 주사위"
)
_ENDS_IN_LEVEL = re.compile(r"^(?!(?:low|mid|high|any|all)\w*\b).*\b(?:levels?|lvl|hit dice|hd|scores?|xp)\W*$")
_OF_A_SHOT = re.compile(r"to.hit|accuracy|distance|difficulty|dc|penalty|(?:attack |hit )?mod(?:ifier)?")
_IN_SEQUENCE = re.compile(
    rf"\b(?:{_SEQUENCES}|order|sequence|proc[eé]d[ui]\w+|checklist|contents|calendar|timeline|progression|advancement|"
    r"episodes|to-?do|rules|principles|tips|change ?log|recap|summary|rooms|areas|key|map|references|"
    r"per day|how to|reihenfolge)\b(?! [0-9])|\[sum\]|レベル|手順|等级|等級|步骤"
)
_LOOKED_UP = re.compile(
    r"\b(?:based|depend(?:s|ing)?) (?:up)?on "
    r"(?!results|(?:the|your|their|what) (?:\w+ )?(?:roll|result|die|dice|total))|"
    r"\b(?:damage taken|hp lost)\b"
)
_STEPS_FOLLOW = re.compile(
    r"\b(?:these|following) (?:\w+ )?(?:steps|procedure|sequence)\b|\bis how (?:\w+ ){1,3}(?:goes|works)\b|"
    r"\b(?:procedure|process|sequence)\b[^.]{0,60} as follows\b|"
    r"\b(?:acts?|go(?:es)?|resolved?) in (?:this|the following) order\b"
)
_IN_ORDER = re.compile(r"\bin (?:order|sequence|turn)\W*$")
ENCOUNTERS = r"encounters?|begegnung(?:en)?|rencontres?|encuentros?|encontros?|incontr[oi]|spotkani[ae]"
_LEFT_TO_CHANCE = re.compile(
    rf"\b(?:(?:{ENCOUNTERS})(?! [0-9])|rumou?rs?|omens?|mishaps?|complications?|quirks?|oracles?|generators?|"
    r"trinkets?|mutations?|wandering|loot|weather|names|reactions?|fumbles?|surges?|hooks|sparks?)\b"
)
# Nobody chooses one of these, so even a bare list of them is rolled.
_ACCIDENTS = re.compile(r"\b(?:mishaps|fumbles|miscasts|misfires|backfires)\W*$")
# A list of these may have 20 items by chance or by custom.
_NEVER_ROLLED = re.compile(
    r"\b(?:top [0-9]+|questions|faqs?|rankings?|commandments|laws|maxims|sources|bibliography|reading|playlist|"
    r"inventory|slots|agenda|goals for|index|credits|backers|playtesters)\b"
)
_LINK_TO_HEADING = re.compile(r"\s*[0-9]+[.)] +(?:\[\[#[^\[\]]*\]\]|\[[^\[\]]*\]\(#[^()]*\))\s*")
_FURNITURE = re.compile(r"\b(?:de|my|y?our|their|this|round|high|dinner|dining|kitchen|gam(?:e|ing)) (?:table|chart)")
_RANDOM = re.compile(
    r"\b(?:random (?!thought|note|idea|stuff|fact)|(?:oracles|(?:roll|dice) ?tables?)\b)|zufallstabelle"
)
_GENERATOR = re.compile(r"\bgenerators?\b")
_CHOICE = re.compile(r"\b(?:choose|pick|select|tables?|charts?|examples|ideas|options)\b")
# A d20 that is rolled for one of these has a character's bonus added.
_CHECK = re.compile(
    r"\b(?:checks?|saves?|saving throws?|tests?|modifiers?|proficiency|bonus|dc|"
    r"perception|survival|investigation|arcana|stealth|persuasion|athletics|insight)\b"
)
_CHOSEN = re.compile(r"\b(?:choos(?:e|es|ing)|pick(?:s|ing)?|select(?:s|ing)?)\b")
_PRICED = re.compile(r"\b[0-9]+ (?:points?|pts?)\b")
_NUMBER_OF_DICE = re.compile(
    r"(?:\b(?:number|no\.?|amount)|#) of (?:[0-9]*d[0-9]|dice)|^d[0-9]+'?s$|"
    r"\b(?:anzahl|nombre|n[úu]mero|n[º°]|cantidad|quantidade|aantal|antal|liczba|počet|количество|число|кількість)"
    r" (?:d\w{1,2} )?(?:würfel|dés|dados|dadi|dobbelstenen|tärningar|kości|kostek|кубик\w+|костей)\b|ダイス数|骰子?数"
)
_SEVERAL_DICE = re.compile(r"\b(?:roll|drop)\w* (?:an? \w+ of|some|several) d([0-9]{1,3})['’]?s\b.*\bresults\b")
_INSTRUCTION = re.compile(
    r"(?:first|then|next|finally|repeat|step)\b|(?:choose|pick|select|determine|decide|calculate|compare|record|"
    r"write|note|describe|declare|resolve|assign|fill|check|consult|apply|add|roll)\b"
)
_OWN_DIE = re.compile(r"\broll (?:your|their) (?:\w+ ){1,2}die\b")
_ANSWER = re.compile(r"\W*(yes|no)(?:\W+(and|but)\b|\W*$|[,.!])")
_FIGURE = re.compile(r"[-+−–×x]? ?([0-9][0-9,.]*)(?: ?[^\W\d]{0,3}\.?| ?%)")


def is_measure(heading: str) -> bool:
    """Whether a column's heading names something that is counted or measured, such as `Level` or `Hit Dice`."""
    rest, count = _MEASURES.subn("", plain(heading).lower())
    return count > 0 and not says_roll(rest)


def heads_distance(table: ImportedTable) -> bool:
    """Whether `Range` is how far off a target is, as it is beside `To hit`, and not a range of rolls."""
    is_of_shots = any(_OF_A_SHOT.fullmatch(plain(heading).lower()) for heading in table.headings[:1])
    return is_of_shots and plain(table.key_heading).lower() == "range"


def heads_levels(heading: str) -> bool:
    """Whether one of several columns of ranges holds levels, as `Thief Level` does. `Level 3` holds rolls."""
    words = plain(heading).lower()
    return bool(_ENDS_IN_LEVEL.search(words)) and not re.search("[0-9]", words) and not says_roll(words)


def heads_score_of_dice(table: ImportedTable, context: Surroundings) -> bool:
    """Whether `Score` is what the dice show, as it is in wargames, and not an ability's."""
    order = last_sentences(context.intro, 1)
    is_for_table = bool(spoken_dice(order)) and orders_roll(order) and names_table(order)
    return plain(table.key_heading).lower() == "score" and is_for_table and not is_scale(table)


def heads_roll(heading: str) -> bool:
    """Whether a column's heading says that it holds rolls, as `Roll` does and `Damage dice` does not."""
    return says_roll(without_other_rolls(plain(heading).lower())) and not is_measure(heading)


def is_plain_list(table: ImportedTable) -> bool:
    """Whether the rows are numbered as any list is, with no heading that speaks of a roll."""
    return are_single(table.ranges) and bounds(table.ranges)[0] == 1 and not heads_roll(table.key_heading)


def counts_dice(table: ImportedTable) -> bool:
    """Whether the rows are for one die, two dice and so on, as a few rows from 1 under `Dice` or `d6s` are."""
    heading, ranges = plain(table.key_heading).lower(), table.ranges
    if _NUMBER_OF_DICE.search(heading):
        return True
    if sides := re.fullmatch(r"(?:#|no\.|nr\.?) ?d([0-9]{1,4})s?", heading):
        return is_scale(table) or bounds(ranges)[1] != int(sides[1])
    if not re.search(r"\b(?:dice|rolls)$", heading) or dice_in(heading):
        return False
    is_counted = ranges[0].low <= 1 and all(found.high in (found.low, inf) for found in ranges)
    return is_counted and (len(ranges) < 6 or is_scale(table))


def lists_modifiers(table: ImportedTable) -> bool:
    """Whether the rows are what is added to a roll, as -1, 0 and +1 under `Adjust roll` are."""
    heading, keys = plain(table.key_heading).lower(), [plain(row.key) for row in table.rows]
    are_signed = all(re.fullmatch(r"[-+−–±][0-9]+|0", key) for key in keys)
    return are_signed and bool(re.search(r"\b(?:adjust|modifier|bonus|penalty)", heading))


def is_instruction(item: str) -> bool:
    """Whether an item of a list tells the reader what to do next, as the step of a procedure does."""
    return bool(_INSTRUCTION.match(plain(item[:60]).lower().lstrip("*_")))


def rolls_own_die(context: Surroundings) -> bool:
    """Whether the words above roll a die whose size is on a character's sheet, as "your Might die" is."""
    return bool(_OWN_DIE.search(last_sentences(context.intro, 2)))


def are_counted(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the words above, or the results themselves, show that the rows are steps or levels."""
    return is_sequence(context) or is_two_way(table) or is_scale(table)


def ends_in_more(table: ImportedTable) -> bool:
    """Whether the rows go as 1, 2, 3 and 4+ do."""
    return table.ranges[-1].high == inf and are_single(table.ranges[:-1])


def has_bands_of_a_move(table: ImportedTable) -> bool:
    """Whether the rows are 7-9 and 10+, or 7-9, 10-11 and 12+, as in games that roll 2d6 and add a stat."""
    spans = {(found.low, found.high) for found in table.ranges}
    has_hits = (10, inf) in spans or {(10, 11), (12, inf)} <= spans
    return (7, 9) in spans and has_hits and len(table.ranges) < 5


def is_for_a_check(table: ImportedTable, context: Surroundings) -> bool:
    """Whether rows that suggest a d20 are the totals of a check: they run past 20, or the words above say so."""
    words = f"{plain(table.key_heading).lower()} {last_sentences(context.intro, 2)}"
    is_open = any(found.high == inf for found in table.ranges)
    are_bands = not are_single(table.ranges) and len(table.ranges) <= 10
    return is_open or (are_bands and bool(_CHECK.search(words)))


def may_be_for_a_pool(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the rows may be read with the best of several dice, as 1-3, 4-5 and 6 often are."""
    has_own_die = spoken_dice(f"{context.lead_up}\n{context.section}") or ordered_dice(context.order)
    are_bands = not are_single(table.ranges) and len(table.ranges) < 6 and not has_own_die
    # Games that take the best die of a pool write their middle band in this way.
    is_customary = len(table.ranges) < 5 and any(plain(row.key) == "4/5" for row in table.rows)
    return is_customary or (are_bands and speaks_of_pool(context.earlier)) or speaks_of_pool(context.section)


def is_explained_otherwise(context: Surroundings) -> bool:
    """Whether the words above lead into the rows with no thought of chance or choice, as "The party found:" does."""
    words = last_sentences(context.intro, 1)
    return words.endswith(":") and len(words.split()) > 2 and not _CHOICE.search(words) and not orders_roll(words)


def is_among_random_tables(context: Surroundings) -> bool:
    """Whether a heading above, or the name of the file, says that this part of the notes is random."""
    titles = plain(" ".join([*context.headings, context.note, ""])).lower()
    # The notes for making a generator have lists too, so only one with no words above it is taken for a part.
    return bool(_RANDOM.search(titles) or (not context.intro and _GENERATOR.search(titles)))


def is_titled_as_chance(context: Surroundings) -> bool:
    """Whether the title calls the rows random, or names their roll as `Weather Roll` does and `Dodge Roll` does not."""
    title = plain(title_of(context)).lower()
    return calls_random(title) or (says_roll(title) and bool(_LEFT_TO_CHANCE.search(title) or names_table(title)))


def is_called_a_table(context: Surroundings) -> bool:
    """Whether the title or the words above call a list a table, or it is in a section of tables."""
    title = plain("".join(context.headings[:1])).lower()
    is_own = re.search(r"(?<!\bthe )\b(?:table|chart)\W*$", title) and not _FURNITURE.search(title)
    is_told = re.search(r"\b(?:following|this) (?:table|chart) to determine", last_sentences(context.intro, 1))
    return bool(is_own or is_told) or context.is_among_tables


def is_read_for_each_die(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the words above roll several dice and speak of their results, with a row for each face of one."""
    several = _SEVERAL_DICE.search(last_sentences(context.intro, 1))
    return several is not None and int(several[1]) == len(table.ranges) and not speaks_of_pool(context.intro)


def is_left_to_chance(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the table is about something that referees roll for."""
    if is_among_random_tables(context):
        return True
    if table.is_list:
        return is_called_a_table(context) or bool(_ACCIDENTS.search(plain(title_of(context)).lower()))
    return bool(_LEFT_TO_CHANCE.search(plain(" ".join([*table.headings[:1], title_of(context)])).lower()))


def is_oracle(table: ImportedTable) -> bool:
    """Whether most results answer a question with yes or no, and some add "and" or "but"."""
    answers = [found for row in table.rows if (found := _ANSWER.match(plain("".join(row.cells[:1])[:40]).lower()))]
    has_both = {answer[1] for answer in answers} == {"yes", "no"}
    return has_both and any(answer[2] for answer in answers) and 2 * len(answers) > len(table.rows)


def are_announced_as_steps(context: Surroundings) -> bool:
    return bool(_STEPS_FOLLOW.search(last_sentences(context.intro, 1)))


def is_looked_up(context: Surroundings) -> bool:
    """Whether the words above say that the row depends on something other than a roll."""
    words = last_sentences(context.intro, 1)
    return bool(_LOOKED_UP.search(words)) and not re.search(r"\broll(?:ing)? on\b", words)


def is_sequence(context: Surroundings) -> bool:
    """Whether the nearest words call the rows steps, levels or the like, and do not say to roll them."""
    if are_announced_as_steps(context):
        return True
    above, title = last_sentences(context.intro, 1), plain(title_of(context)).lower()
    if spoken_dice(above):
        return False
    if is_looked_up(context) or (not above and _IN_ORDER.search(last_sentences(context.openings, 1))):
        return True
    if orders_roll(above) and points_below(above):
        return False
    return any(
        _IN_SEQUENCE.search(words) and not orders_roll(words) and not spoken_dice(words) for words in (above, title)
    )


def is_scale(table: ImportedTable) -> bool:
    """Whether every result is a figure that only rises or only falls, as in a table of levels."""
    filled = [[cell for cell in column if not is_nothing(cell)] for column in _columns(table)]
    return any(filled) and all(map(_runs_one_way, filled))


def _columns(table: ImportedTable) -> list[Cells]:
    return [[row.cells[index] for row in table.rows] for index in range(len(table.headings))]


def may_be_levels(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the rows could be what a class gains at each level: a figure grows, gains repeat, or the words say so."""
    repeats = max(Counter(row.cells[0].partition(", ")[0] for row in table.rows).values()) > 2
    is_class = re.search(r"(?i)\b(?:sub)?class\b", " ".join([*context.headings[:2], context.section[-40:]]))
    return repeats or bool(is_class) or has_scale(table)


def has_scale(table: ImportedTable) -> bool:
    """Whether a column is of figures that only rise or only fall."""
    return any(len(set(column)) > 1 and _runs_one_way(column) for column in _columns(table))


def is_never_rolled(table: ImportedTable, context: Surroundings) -> bool:
    """Whether the title calls the rows a ranking, questions or the like, or they are a note's contents."""
    are_contents = all(_LINK_TO_HEADING.fullmatch(row.key.where.source) for row in table.rows)
    return are_contents or bool(_NEVER_ROLLED.search(plain(title_of(context)).lower()))


def is_menu(context: Surroundings) -> bool:
    """Whether the words above have the reader choose a row or trade it for points, and say nothing of rolling."""
    words = plain(context.section or context.earlier[-_SHORT_LEAD_IN:]).lower()
    is_offered = _CHOSEN.search(plain(context.intro).lower()) or _PRICED.search(words)
    return bool(is_offered) and not says_roll(words) and not dice_in(words) and not invites_roll(context)


def gives_chances(table: ImportedTable) -> bool:
    """Whether every result is a percentage that rises or falls row by row, as the odds for more and more dice do."""
    return is_scale(table) and all("%" in cell for row in table.rows for cell in row.cells if not is_nothing(cell))


def gives_ability_modifiers(table: ImportedTable) -> bool:
    """Whether rows from 3 to 18 give figures that rise from below 0, as the modifiers for an ability's score do."""
    figures = [cell for column in _columns(table)[:1] for cell in column if not is_nothing(cell)]
    starts_below_zero = plain("".join(figures[:1])).startswith(("-", "−", "–"))
    return bounds(table.ranges) == (3, 18) and starts_below_zero and _runs_one_way(figures)


def compares_odds(table: ImportedTable) -> bool:
    """Whether several dice each head a column of percentages, so that no one of them is the table's."""
    columns = zip(table.headings, _columns(table), strict=True)
    dice = {dice_in(heading) for heading, cells in columns if dice_in(heading) and any("%" in cell for cell in cells)}
    return len(dice) > 1


def is_log_of_rolls(table: ImportedTable) -> bool:
    """Whether the first result of many counted rows is always the same figure, as the sides of a sheet's dice are."""
    firsts = {plain(cell) for row in table.rows for cell in row.cells[:1]}
    is_constant = len(firsts) == 1 and bool(_FIGURE.fullmatch(min(firsts)))
    return is_constant and len(table.rows) >= SURELY_ROLLED and are_single(table.ranges)


def is_grid_of_figures(table: ImportedTable) -> bool:
    """Whether the table has several columns of results, and all of them are numbers."""
    # With no headings, the first row may have been meant as them.
    rows = table.rows if any(table.headings) else table.rows[1:]
    cells = [line for row in rows for cell in row.cells for line in cell.split(BREAK) if not is_nothing(line)]
    return len(table.headings) > 2 and bool(cells) and all(_FIGURE.fullmatch(_before_aside(cell)) for cell in cells)


def _before_aside(cell: str) -> str:
    return plain(cell).partition(" (")[0]


def _runs_one_way(cells: Cells) -> bool:
    sizes = []
    for cell in cells:
        if not (figure := _FIGURE.fullmatch(plain(cell))):
            return False
        size = int(re.sub(r"\D", "", figure[1])[:12])
        sizes.append(-size if figure[0][0] in "-−–" else size)
    return sizes in (sorted(sizes), sorted(sizes, reverse=True))


def is_share_of_a_hundred(table: ImportedTable) -> bool:
    """Whether the rows share out a d100, as opposed to cutting a percentage or a score into a few bands."""
    ranges = table.ranges
    is_percentage = any("%" in row.key for row in table.rows)
    is_uneven = len({found.high - found.low for found in ranges}) > 2 and len(ranges) > 5
    is_padded = any(re.match("0[0-9]", plain(row.key)) for row in table.rows)
    is_open = any(found.high == inf for found in ranges)
    return bounds(ranges)[1] >= 99 and (is_uneven or is_padded) and not is_percentage and not is_open


def is_written_as_percentile(table: ImportedTable) -> bool:
    """Whether the rows run from `01` to `00`, or are ranges from `01` to `100`, as only a d100's are written."""
    keys = [plain(row.key) for row in table.rows]
    is_whole = bounds(table.ranges) == (1, 100) and coverage(table.ranges) >= 0.9
    is_counted = are_single(table.ranges) and not re.search(r"\b00$", keys[-1])
    return is_whole and any(key.startswith("01") for key in keys) and not is_counted


def is_two_way(table: ImportedTable) -> bool:
    """Whether numbers head the columns as well as the rows, so that one roll could not pick a result."""
    across = ranges_in(table.headings)
    is_numbered = len(across) == sum(map(bool, table.headings)) > 1 and is_orderly(across)
    return is_numbered and is_roll_word(table.key_heading) and not says_roll(table.key_heading)
