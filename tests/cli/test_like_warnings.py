from dicepress.cli.common import report
from dicepress.problems import Location, Problem


def warning(number, kind="file", mend="Check its name."):
    return Problem(f"fault {number}", Location("Fen.md", number), mend, "warning", kind)


def shown(problems, capsys):
    report(problems)
    return capsys.readouterr().err.splitlines()


def test_like_warnings_are_one_and_a_table_s_comes_last(capsys):
    assert shown([warning(1), warning(2, "overlap", ""), *map(warning, range(3, 60))], capsys) == [
        "Fen.md:1:1: warning: fault 1",
        "  Check its name.",
        "  There are 57 more like this:",
        *(f"    Fen.md:{number}:1: fault {number}" for number in (3, 4, 5)),
        "    ... and 54 more. With --json, build and check list them all.",
        "Fen.md:2:1: warning: fault 2",
    ]


def test_errors_and_warnings_of_odds_and_secrets_are_never_gathered(capsys):
    problems = [warning(number, kind) for kind in ("gap", "secret", "inferred") for number in range(1, 6)]
    problems += [warning(number)._replace(severity="error") for number in range(1, 6)]
    assert shown(problems, capsys) == "\n".join(map(str, problems)).splitlines()


def test_an_error_is_shown_after_more_warnings_than_there_is_room_for(capsys):
    lines = shown([*(warning(number, mend="") for number in range(1, 300)), Problem("broken")], capsys)
    assert lines[-2:] == ["error: broken", "... and 100 more, which --json lists."]
