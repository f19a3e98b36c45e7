"""Text that was saved as UTF-8, opened as Windows-1252 and saved again, so that a dash has become three characters."""

import re
from contextlib import suppress

# Each byte that can follow the first of a character, as Windows shows it. It leaves five as control codes.
_BYTES = {bytes([byte]).decode("cp1252", "ignore") or chr(byte): byte for byte in range(0x80, 0xC0)}
_LATER = f"[{''.join(_BYTES)}]"
_GARBLED = re.compile(f"[ÂÃÄÅÐÑ]{_LATER}|[âï]{_LATER}{{2}}|ð{_LATER}{{3}}")
# No language has these.
_SURE_SIGN = re.compile(f"â€{_LATER}|[a-z]Ã{_LATER}|(?:[ÐÑ]{_LATER}){{3}}")


def ungarbled(text: str) -> str:
    return _GARBLED.sub(_character, text) if not text.isascii() and _SURE_SIGN.search(text) else text


def _character(found: re.Match[str]) -> str:
    with suppress(UnicodeDecodeError):
        return bytes(_BYTES.get(char, ord(char)) for char in found[0]).decode()
    return found[0]
