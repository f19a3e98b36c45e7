"""The fence of Obsidian's RPG Manager, which holds all that was typed into the forms of a scene or a character."""

import re

from dicepress.interchange.notes.note_properties import facts_in

# Beside the author's words, the plug-in keeps ids, links and its own reminders.
_OWN_WORDS = re.compile(r"(?m)^(?:data|plot): *+\n((?:(?:[ \t].*+)?\n)*+)")
_MARGIN = re.compile(r"(?m)^  ")


def form_lines(lines: list[str]) -> list[str]:
    """As many lines of Markdown, with a bullet for each entry that was filled in."""
    entries = _MARGIN.sub("", "".join(_OWN_WORDS.findall("\n".join([*lines, ""])))).replace("```", "")
    bullets = [
        f'- <span class="secret">{fact}</span>' if is_hidden else f"- {fact}" for fact, is_hidden in facts_in(entries)
    ]
    return [*bullets, *[""] * (len(lines) - len(bullets))]
