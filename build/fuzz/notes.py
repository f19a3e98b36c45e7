"""Feeds damaged notes in every dialect to the Markdown parser. Usage: python build/fuzz/notes.py [SECONDS] [SEED]

Input fails if it raises anything but a DicepressError, is slow, or lets a secret word reach the players. One case of
each kind of failure is kept.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path

from failures import fuzz

import dicepress
from dicepress.blocks.chapters.volume import read_chapters
from dicepress.blocks.writer import Writer
from dicepress.interchange.loading import load_foreign
from dicepress.markdown.audience import without_secrets
from dicepress.pipeline.loading import load_book

CASES = Path(__file__).resolve().parents[2] / "tests/cases"
SLOW_SECONDS = 5
SECRET_WORD = "Ж"  # One letter, so that no damage can split it.
MARKS = [
    *"*_`~^=$#!|:+-<>[](){}\\%&\"' \t\n\n\0\u2028\ufdd0\ufdd4\ufdd5½",
    *[
        "{{",
        "}}",
        "[[",
        "]]",
        "![[",
        ":::",
        "::",
        "```",
        "%%",
        "<!--",
        "-->",
        "==",
        "**",
        "***",
        "~~",
        "|\n\n|",
        "<Tab>",
        "</Tab>",
        "[b]",
        "[/b]",
        "{%",
        "%}",
        "<%",
        "^|",
        "^id",
        "\\page",
        "\\begin{tabular}",
        "\\end{tabular}",
        "\\textbf{",
        "\\\\",
        "<div>",
        "</div>",
        "<aside>",
        "<table>",
        "<td>",
        "{:",
        "{#",
        "[^n]",
        "][]",
        "{@b ",
        "@UUID[",
        "||",
        "^^",
        "{{<",
        "<Stat\n",
        ' a="',
        "*(",
        "$[v]",
        "data:image/png;0;",
        "data:image/png;base64,AA",
    ],
]
BLOCKS = [
    "{{monster,frame\n## Eel\n**AC** :: 12\n}}",
    "{{pen,color:red a {{b c}} d}} *e* {width:5px} :df_d6_2: $[v]\n\n[v]: $[v] $[v]",
    "```ad-note\ntitle: T\nBody\n```",
    '!!! note "T"\n    Body\n\n    | d2 | A |\n    |-|-|\n    | 1 | a |\n    | 2 | b |',
    "```dataview\nLIST\n```",
    "```statblock\nname: Eel\ntraits:\n  - name: A\n    desc: b\n```",
    "```{=latex}\n\\begin{tabular}{cl}\nd2 & A \\\\\n1 & \\emph{a} \\\\\n2 & $\\frac{1}{2}$\n\\end{tabular}\n```",
    ": Caption\n\n-------\nd2 A\n-- ----\n1  a\n   b\n\n2  c\n-------",
    "+---+---+\n| a | b |\n+===+===+\n| 1 | 2 |\n+---+---+",
    "| d2 | A |\n|-|-|\n| 1 | ![[a.png]] |\n| ^| b ^|\n| 2 | `dice: [[Other#^id]]` |\n^id",
    "Term\n:   Meaning ^id",
    "![[Other]] ![[Other#Eel]] ![[Other#^id]] ![[Fen]] ![[#Eel]] [a](Other.md#eel) ![][image1]",
    "key:: value\n`=this.key` ==mark== #tag [x] [^n]\n\n[^n]: Note",
    "{% include a.html %} {{ page.title }} {% comment %}\nx\n{% endcomment %}",
    "> [!note] T\n> - [ ] a\n>   1. b",
    "<aside>\nA\n</aside>",
    '```admonish note title="T"\nBody %% a %%\n```',
    '<Stat\n  name="Eel a"\n>\n\n</Stat>',
    '<%*\nlet a\n\n%>\n---\ntags: a\n---\n{{< eel\n name="b a" >}}',
    "[Rest][] [a\nb][c] [c] [[Cave [1] a]] [[/r d6]]{a} {@b a {@dc 9}} ||a|| {{wide a\nb}}\n\n[c]: #eel",
    '!!! note "[[Other]] **a: **b"\n    Body',
    '{| class="a"\n|+ T\n! d2 !! A\n|-\n| 1 || rowspan=2 | a\n|-\n| 2\nb\n|}',
    "$$\n\\begin{aligned}\n a &= b \\\\\n\n- c\n\\end{aligned}\n$$",
    "```npc\nname: a\n```\n\n```\n**b a** [[Other]]\n```",
    "| d2 | A |\n|-|-|\n| 1 | [[Other#Eel|a]] |\n| 2 | [b a](Other.md) |",
    "## Eel {#eel}",
    f"A {SECRET_WORD}",
]
SECRETS = [
    *("::: secret\n{}\n:::", "{{{{secret\n{}\n}}}}", "````ad-secret\n{}\n````", '<div class="secret">\n{}\n</div>'),
    *("## Den {{.secret}}\n\n{}", "\\begin{{secret}}\n{}\n\\end{{secret}}", "> [!secret]\n{}", "!!! secret\n{}"),
    *("{{{{secret {}}}}}", "[{}]{{.secret}}", "%%\n{}\n%%", "````admonish secret\n{}\n````"),
]
MATTER = '---\ntitle: T\nrace: "[[Other]]"\ngm: b\ntraits:\n  - name: A\n    desc: >\n      b\nat: [a, {b: c}]\n---\n'
SAMPLES = [
    block for file in sorted(CASES.glob("notes/**/*.md")) for block in file.read_text("utf-8").split("\n\n") if block
]


def damaged(dice, text):
    start = dice.randrange(len(text) + 1)
    times = dice.choice((0, 1, 1, 1, 1, 1, 2, 3, 3, 40)) if dice.random() < 0.98 else 3000
    return text[:start] + dice.choice(MARKS) * times + text[start + dice.choice((0, 0, 1, 5)) :]


def make_note(dice):
    blocks = [MATTER] if dice.random() < 0.3 else []
    for _ in range(dice.randint(1, 6)):
        block = dice.choice(BLOCKS if dice.random() < 0.7 else SAMPLES).replace(SECRET_WORD, "open")
        if dice.random() < 0.25:
            block = dice.choice(SECRETS).format(block.replace(" a", f" {SECRET_WORD}") + f" {SECRET_WORD}")
        if dice.random() < 0.15:
            block = "\n".join(dice.choice(("> ", "  ", "    ")) + line for line in block.split("\n"))
        blocks.append(block + dice.choice(("\n", "\n\n", "\n\n")))
    text = "".join(blocks)
    for _ in range(dice.choice((0, 1, 1, 2, 4))):
        text = damaged(dice, text)
    return text


def make_files(dice):
    book = "title: T\nchapters: [notes/Fen.md, notes/Other.md]\n"
    return {"book.yaml": book, "notes/Fen.md": make_note(dice), "notes/Other.md": make_note(dice)}


def try_notes(dice, path):
    """Read them as notes and as a book's own chapters, for both audiences."""
    folder, start = path.parent, time.process_time()
    texts = [note.read_bytes().decode() for note in (folder / "notes").iterdir()]
    is_hidden = not any(SECRET_WORD in without_secrets(text) for text in texts)
    for load in (lambda: load_foreign(folder / "notes")[0], lambda: load_book(folder / "book.yaml", {})):
        with suppress(dicepress.DicepressError):
            book = load()
            read_chapters(Writer(book, long=True), book.model.chapters, for_pages=True)
            for_players = read_chapters(Writer(book, "players", long=True), book.model.chapters).chapters
            assert not is_hidden or SECRET_WORD not in repr(for_players), "a secret reached the players"
    assert time.process_time() - start < SLOW_SECONDS, "slow"


def main(seconds="600", seed="0"):
    return fuzz(make_files, try_notes, seconds, seed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
