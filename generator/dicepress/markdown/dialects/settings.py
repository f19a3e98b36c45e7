"""The words that a site would show from the settings of a component or a template's tag."""

import re

_SETTING = re.compile(r"""(?:([\w:@-]+) ?= ?)?(?:"([^"]*)"|'([^']*)'|\{(-?[0-9.]+)\})""")
_SHOWN = ("content", "caption", "title", "text", "name", "label", "summary", "description")
_NOT_WORDS = re.compile(
    r"(?i)style|class\w*|\w*id|key|icon|colou?r|align|width|height|alt|lang|layout|sort\w*|param|variant"
    r"|\w*value|markdown|target|[:@].*|\w+-.*"
)


def words_in_settings(tag: str) -> str:
    """`name="Eel" hp="4" class="wide"` as "Eel, hp: 4". A tag with no quoted value has none."""
    if '"' not in tag and "'" not in tag:
        return ""
    said = []
    for name, *given in _SETTING.findall(tag):
        value = "".join(given).strip()
        is_address = " " not in value and re.search(r"^[/#]|://|\.[a-z]{2,4}$", value)
        is_style = _NOT_WORDS.fullmatch(name) or (name in ("type", "size") and not value[:1].isupper())
        if value and (name in _SHOWN or (not name and value[0].isupper() and not is_address)):
            said.append(value)
        elif name and value and not is_address and not is_style:
            said.append(f"{name.replace('_', ' ')}: {value}")
    return ", ".join(said)
