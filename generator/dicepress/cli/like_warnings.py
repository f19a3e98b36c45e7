"""Problems as a terminal shows them, with like warnings gathered and what matters most at the end, where it is seen."""

from collections import defaultdict
from collections.abc import Iterable

from dicepress.problems import Problem

# Each of these may mean a wrong figure or a leaked secret, so none is gathered.
_WEIGHTY = {"cells", "claim", "gap", "inferred", "overlap", "range", "secret", "table", "unproved", "unreachable"}
_LEAST_GATHERED, _MOST_LISTED = 3, 3


def is_weighty(problem: Problem) -> bool:
    return problem.severity == "error" or problem.kind in _WEIGHTY


def gathered(problems: Iterable[Problem]) -> list[Problem]:
    """Warnings of one kind that have one mend become one. Errors, and warnings of odds and secrets, come last."""
    alike: dict[tuple[str, str], list[Problem]] = defaultdict(list)
    weighty = []
    for problem in problems:
        if is_weighty(problem):
            weighty.append(problem)
        else:
            alike[problem.kind, problem.mend or problem.message].append(problem)
    return [*(problem for group in alike.values() for problem in _as_one(group)), *weighty]


def _as_one(group: list[Problem]) -> list[Problem]:
    if len(group) < _LEAST_GATHERED:
        return group
    first, *others = group
    lines = [first.mend, f"There are {len(others)} more like this:"]
    lines += [
        f"  {each.where}: {each.message}" if each.where else f"  {each.message}" for each in others[:_MOST_LISTED]
    ]
    if len(others) > _MOST_LISTED:
        lines.append(f"  ... and {len(others) - _MOST_LISTED} more. With --json, build and check list them all.")
    return [first._replace(mend="\n".join(filter(None, lines)))]
