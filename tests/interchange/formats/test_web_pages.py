"""HTML, in a page of its own or among Markdown, and the reStructuredText that is read through it."""

import re
from pathlib import Path

import pytest
from interchange.tables_read import check, rows, shapes
from printed_notes import printed

from dicepress.interchange.documents import read_documents


@pytest.mark.parametrize("name", ["a.md", "a.html"])
@pytest.mark.parametrize(
    ("items", "shape"),
    [
        (["Crows", "Calm", "Lights", "Bells"], [("d4", 4)]),
        (["<b>1-3:</b> Crows", "<b>4:</b> Calm"], [("d4", 2)]),
        (["Crows", "Calm", "Lights"], []),
    ],
)
def test_bullets_under_their_die_are_a_table(tmp_path, name, items, shape):
    listed = "".join(f"<li>{item}</li>\n" for item in items)
    assert shapes(check(tmp_path, f"<p>Roll a d4:</p>\n\n<ul>\n{listed}</ul>\n", name)) == shape


@pytest.mark.parametrize("tag", ["ol", "ul"])
def test_a_secret_item_stays_secret(tmp_path, tag):
    text = f'Wet.\n\n## Omens (d2)\n\n<{tag}>\n<li>Crows</li>\n<li class="secret">ZZ</li>\n</{tag}>\n'
    (tmp_path / "a.md").write_text(text)
    assert "ZZ" not in printed(tmp_path / "a.md", "players").text


def own_directive(*options, row="entry"):
    entries = "".join(
        f"   .. {row}::\n      :from: {low}\n      :to: {high}\n\n      {words}\n\n"
        for low, high, words in ((1, 3, "Geese"), (4, 4, "Slate"))
    )
    return "Cargo\n=====\n\nWet.\n\n.. chart::\n" + "".join(f"   {each}\n" for each in options) + f"\n{entries}"


def test_a_site_s_own_directive_is_a_table_if_it_has_a_die_and_rolls(tmp_path):
    (table,) = check(tmp_path, own_directive(":dice: 1d4", ":column: Load"), "a.rst")["tables"]
    assert table["roll"] == "1d4" and rows(table) == [("Geese", "3/4"), ("Slate", "1/4")]
    assert not check(tmp_path, own_directive(":column: Load"), "a.rst")["tables"]


def test_a_secret_directive_in_such_a_table_stays_secret(tmp_path):
    (tmp_path / "a.rst").write_text(own_directive(":dice: 1d4", row="secret"))
    assert "Geese" not in printed(tmp_path / "a.rst", "players").text


def google_page(body):
    styles = ".c1{font-weight:700}.c2{color:#000;font-style:italic}"
    return f'<html><head><style>{styles}</style></head><body class="c9 doc-content">{body}</body></html>'


def google_list(tag, depth, *items, start=1):
    inside = "".join(f'<li class="c3 li-bullet-0"><span class="c0">{item}</span></li>' for item in items)
    return f'<{tag} class="c5 lst-kix_ab12-{depth} start" start="{start}">{inside}</{tag}>'


def source(folder, html, name="a.html"):
    (folder / name).write_text(html)
    return [line for line in read_documents(folder / name)[0].source.split("\n") if line.strip(">")]


def test_a_page_of_google_docs_keeps_its_title_emphasis_and_links_but_not_its_comments(tmp_path):
    link = '<a href="https://www.google.com/url?q=https://example.org/a&amp;sa=D">map</a>'
    body = '<p class="c4 title" id="h.1"><span>Fen</span></p><h1>Boats</h1>'
    body += f'<p><span class="c0 c1">Punts</span><span> are </span><span class="c2">slow</span>. {link}'
    body += '<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p>'
    body += '<div class="c7"><p class="c8"><a href="#cmnt_ref1" id="cmnt1">[a]</a><span>YY</span></p><p>YY</p></div>'
    assert source(tmp_path, google_page(body)) == [
        "# Fen",
        "## Boats",
        "**Punts** are *slow*. [map](https://example.org/a)",
    ]


def test_the_lists_of_google_docs_are_nested_again(tmp_path):
    body = "<h1>Cargo (d4)</h1>" + google_list("ol", 0, "Geese", "Slate") + google_list("ol", 1, "Blue", "Grey")
    body += google_list("ul", 2, "Cracked") + google_list("ol", 0, "Peat", "Salt", start=3)
    assert source(tmp_path, google_page(body))[2:7] == [
        "2. Slate",
        "   1. Blue",
        "   2. Grey",
        "      - Cracked",
        "3. Peat",
    ]
    assert shapes(check(tmp_path, google_page(body), "a.html")) == [("d4", 4)]


def test_menus_and_bullets_with_no_words_are_left_out(tmp_path):
    html = '<ul role="menu"><li>Dark</li></ul><ul><li><ul><li>Eel</li></ul></li></ul>'
    assert source(tmp_path, html) == ["- Eel"]


def test_the_paragraphs_of_an_item_stay_apart(tmp_path):
    (tmp_path / "a.html").write_text("<ul><li><p>The fen is wide.</p><p>It has no map.</p></li></ul>")
    assert "wide. It" not in printed(tmp_path / "a.html").text


def test_a_page_of_notion_s_has_boxes_and_no_icons_and_hides_its_secret_subpages(tmp_path):
    top, inner = "a1" * 16, "b2" * 16
    link = f'<figure class="link-to-page"><a href="Fen%20{top}/Lair%20{inner}.html">Lair</a></figure>'
    page = '<img class="icon" src="a.svg"/><h1 class="page-title">Fen</h1>'
    page += '<figure class="gray callout"><div><span class="icon">X</span></div><div>Mind the mud.</div></figure>'
    page += '<ul class="to-do-list"><li><div class="checkbox checkbox-on"></div> Rope</li></ul>'
    page += f'<ul class="toggle"><li><details open=""><summary>GM only</summary><p>ZZ</p>{link}</details></li></ul>'
    assert source(tmp_path, page, f"Fen {top}.html")[:3] == ["# Fen", "> Mind the mud.", "- ☑ Rope"]
    (tmp_path / f"Fen {top}").mkdir()
    (tmp_path / f"Fen {top}" / f"Lair {inner}.html").write_text("<h1>Lair</h1><p>YY lives here.</p>")
    assert "YY" in printed(tmp_path).text
    assert not re.search("YY|ZZ", printed(tmp_path, "players").text)


def test_quotations_that_follow_each_other_stay_apart(tmp_path):
    (tmp_path / "a.html").write_text("<blockquote>Mud.</blockquote><blockquote>Rain.</blockquote>")
    assert "\n\n> Rain." in read_documents(tmp_path / "a.html")[0].source


def test_words_that_a_browser_shows_apart_do_not_run_together(tmp_path):
    cell = "<dl><dt>Fog</dt><dd>thick</dd></dl><blockquote>grey</blockquote>cold<hr>wet"
    html = "<p><q>Go</q><button>Roll</button><button>Clear</button></p>"
    html += f"<table><tr><td>Sky</td><td>{cell}</td></tr></table>"
    (tmp_path / "a.html").write_text(html)
    text = printed(tmp_path / "a.html").text
    assert "“Go” Roll Clear" in text and {"Fog", "thick", "grey", "cold", "wet"} <= set(text.split())


def test_notion_s_list_of_a_workspace_s_files_is_left_out(tmp_path):
    name, workspace = f"Fen {'a1' * 16}.md", "00000000-0000-4000-8000-000000000000"
    (tmp_path / name).write_text("# Fen\n\nWet.\n")
    (tmp_path / "index.html").write_text(f'<body>\n<ul id="id::{workspace}"><li><a href="a">{name}</a></li></ul>')
    assert [Path(each.file).name for each in read_documents(tmp_path)] == [name]


def test_a_toggle_that_looks_like_a_heading_is_one_and_a_formula_prints_once(tmp_path):
    tex = r'<annotation encoding="application/x-tex">2 \times 3</annotation>'
    formula = f'<math><semantics><mn>2</mn>{tex}</semantics></math><span class="katex-html"><span>2</span></span>'
    page = f'<details><summary style="font-weight:600;font-size:1.5em;margin:0">Load</summary>{formula}</details>'
    assert source(tmp_path, page, f"Fen {'a1' * 16}.html") == ["## Load", "*2 × 3*"]


def test_an_export_that_is_still_packed_says_so(tmp_path):
    assert "Unpack it" in str(check(tmp_path, b"PK\3\4\0\0\0", "Export.zip")["problems"])


def test_a_page_of_google_docs_has_boxes_and_footnotes_and_no_contents(tmp_path):
    def link(words):
        return f'<span class="c5"><a class="c2" href="#h.a">{words}</a></span>'

    body = f'<p class="c3">{link("Boats")}<span>&nbsp;&nbsp;</span>{link(1)}</p><p>{link("Room 12")}</p>'
    body += '<table class="c8"><tbody><tr class="c7"><td class="c6"><p>Mist.</p></td></tr></tbody></table>'
    notes = '<hr class="c3">'
    for number, (words, note) in enumerate([("Punts", "Slow"), ("GM only: ZZ", "YY")], 1):
        body += f'<p>{words}<sup><a href="#ftnt{number}" id="ftnt_ref{number}">[{number}]</a></sup></p>'
        notes += f'<div><p class="c9"><a href="#ftnt_ref{number}" id="ftnt{number}">[{number}]</a>{note}</p></div>'
    assert source(tmp_path, google_page(body + notes))[:3] == ["Room 12", "> Mist.", "Punts[^ftnt1]"]
    for_players = printed(tmp_path / "a.html", "players")
    assert "Slow" in str(for_players.items) and not re.search("YY|ZZ", str(for_players.items))


def test_hidden_parts_that_pile_up_are_refused(tmp_path):
    (tmp_path / "fen.html").write_text("<p>Fen</p>" + "<span hidden>" * 1000)
    [problem] = read_documents(tmp_path / "fen.html")[0].problems
    assert "more than 200 deep" in problem.message


def page(folder, html, audience="gm", name="a.html"):
    (folder / name).write_text(html)
    return printed(folder / name, audience)


@pytest.mark.parametrize("end", ["</td>", ""])
def test_a_table_that_lays_out_a_page_prints_as_its_contents(tmp_path, end):
    inner = "<table><tr><th>d2<th>Omen<tr><td>1<td>Crow<tr><td>2<td>Bell</table>"
    html = f"<table><tr><td>Home{end}<td><h2>Fen</h2><p>Wet.</p>{inner}<ul><li>Eels</ul>{end}</table><p>End.</p>"
    assert page(tmp_path, html).lines == ["Home", "<table> Fen", "Wet.", "1 | Crow", "2 | Bell", "Eels", "End."]


def test_a_table_with_long_entries_is_still_a_table(tmp_path):
    long = "<p>Crow.</p><p>It calls.</p><p>It goes.</p>"
    assert shapes(
        check(tmp_path, f"<h2>d2 Omens</h2><table><tr><td>1<td>{long}<tr><td>2<td>{long}</table>", "a.html")
    ) == [("d2", 2)]


@pytest.mark.parametrize(
    "html",
    [
        "<table hidden><tr><td><h2>Fen</h2><p>ZZ</table>",
        '<table><tr class="secret"><td><h2>Fen</h2><p>ZZ<td>ZZ<tr><td>Open</table>',
        '<div class="secret"><table><tr><td></div><h2>Fen</h2><p>ZZ</table></div>',
        "<p>GM only</p><table><tr><td><h2>Fen</h2><p>ZZ</table>",
        '<pre>a    b\nc    <span class="secret">ZZ</span>\ne    f</pre>',
        "<pre>a    b\nc    [ZZ]{.secret}\ne    f</pre>",
        "<pre hidden>a    b\nc    ZZ</pre>",
        '<span class="secret"><pre>a    b\nc    ZZ</pre></span>',
        "<ul><li hidden><pre>a    b\nc    ZZ</pre></ul>",
        "<pre>a    b\nGM only:    ZZ</pre>",
    ],
)
def test_a_secret_in_a_frame_or_in_preformatted_text_stays_secret(tmp_path, html):
    assert "ZZ" in page(tmp_path, f"<p>Wet.</p>{html}").text
    assert "ZZ" not in page(tmp_path, f"<p>Wet.</p>{html}", "players").text


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_preformatted_columns_stay_lined_up(tmp_path, name):
    result = page(tmp_path, "<p>Wet.</p>\n\n<pre>\nRope    2 &lt; 3\nOil     *4*\n</pre>\n", name=name)
    assert result.items[-1].tag == "pre"
    assert "Rope    2 &lt; 3" in result.items[-1].html.replace("\xa0", " ")


def test_what_a_site_puts_round_its_text_is_left_out(tmp_path):
    html = (
        '<body class="navbar"><input type="checkbox" id="sidebar-toggle-a"><div class="top navbar">Home</div>'
        '<h1>Fen<a href="#fen">¶</a></h1><h2><a class="a" href="#eels">#</a> Eels</h2><p class="menu">Pie.</p></body>'
    )
    assert page(tmp_path, html).text == "Fen\nEels\nPie."


def test_preformatted_text_among_markdown_keeps_the_label_in_its_class(tmp_path):
    assert (
        "ZZ" not in page(tmp_path, 'Wet.\n\n<pre class="gm-only">\na    b\nc    ZZ\n</pre>\n', "players", "a.md").text
    )
