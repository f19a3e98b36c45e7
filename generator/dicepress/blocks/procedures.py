"""A procedure as numbered steps, or as a flowchart."""

from typing import Any

from markupsafe import Markup

from dicepress.blocks.odds import at_defaults
from dicepress.blocks.outline import Branch, Entry, outline
from dicepress.blocks.writer import Writer
from dicepress.press.figures.flowchart import Edge, Flowchart, Node
from dicepress.press.views import Part, Prose, Step, Steps
from dicepress.rulebook.definitions.procedures import Procedure


def step_parts(writer: Writer, procedure: Procedure) -> list[Part]:
    entries, steps = outline(writer, procedure), []
    for number, entry in enumerate(entries):
        html = entry.html
        if entry.die and entry.die not in html:
            html += Markup(" <b>{}</b>").format(entry.die)
        runs_on = entry.step.kind == "step" and entry.branches[0].target == number + 1 and not entry.branches[0].text
        branches = () if runs_on else tuple(map(_branch, entry.branches))
        if entry.step.kind == "step" and branches:
            html, branches = html + " " + branches[0], ()
        is_end = entry.step.kind == "end" and any(other.step.kind not in ("step", "end") for other in entries)
        steps.append(Step(str(number + 1), html, branches, is_end))
    return [Steps(tuple(steps)), *_assumed(writer, procedure, entries)]


def _branch(branch: Branch) -> Markup:
    label = Markup("<b>{}</b>").format(branch.label) if branch.label else ""
    odds = Markup('<span class="quiet">{}</span>').format(branch.odds) if branch.odds else ""
    return Markup(" ").join(
        filter(None, (label, branch.text, odds, Markup("→\xa0<b>{}</b>").format(branch.target + 1)))
    )


def _assumed(writer: Writer, procedure: Procedure, entries: list[Entry]) -> list[Prose]:
    rolled = [entry.step.code.free for entry in entries if any(branch.odds for branch in entry.branches)]
    return at_defaults(writer, procedure, frozenset().union(*rolled))


def flowchart_parts(writer: Writer, procedure: Procedure) -> list[Part]:
    entries, nodes, edges = outline(writer, procedure), [], []
    for number, entry in enumerate(entries):
        step = entry.step
        kind: Any = "call" if step.model.call and step.kind != "end" else "test" if step.kind == "go" else step.kind
        nodes.append(Node(str(step.name), str(number + 1), entry.html, entry.die, kind))
        for branch in entry.branches:
            label = Markup(" ").join(filter(None, (branch.label, branch.text)))
            edges.append(Edge(str(step.name), str(entries[branch.target].step.name), label, branch.odds))
    return [Flowchart(tuple(nodes), tuple(edges)), *_assumed(writer, procedure, entries)]
