"""The words with which referees label what the players must not read, in each language that has labels."""

import re
import unicodedata

from dicepress.markdown.links import without_export_id

# All are in lower case and without accents.
_SECRET = (
    r"secrets?|spoilers?|geheim(?:nis(?:se)?|es|e infos?)?|secret[oa]s?|segret[oi]|segredos?|confiden[tc]ial"
    r"|סוד(?:י|ות)?|سري|اسرار"
)
_INITIALS = r"gm dm|dm gm|gm|dm|mj|sl|dj|gms|dms"
_REFEREE = (
    rf"{_INITIALS}|referees?|(?:game|dungeon) ?masters?|spielleit(?:er(?:in)?|ung)|meneur(?: de jeu)?"
    r"|maitre d[ue] (?:jeu|donjon)|director de juego|מנחה|המנחה|مدير اللعبة"
)
# Alone, these are as likely to be a person in the game.
_ANY_REFEREE = rf"(?:{_REFEREE}|wardens?|keepers?|judges?|narra[dt]ore?|ma?e?ster|mestre|meister|gardien)"
_NOTES = (
    r"notes?|info(?:s|rmations?)?|stuff|tips?|advice|guid(?:e|ance)|directions?|use|background|sections?|material"
    r"|knowledge|eyes|version|lore|prep|notiz(?:en)?|informationen|hinweise?|wissen|tipps?|notas?|consejos?"
    r"|informacion|conseils?|informazioni|consigli|dicas?|informacoes|anotacoes|הערות|ملاحظات"
)
_ONLY = r"only|nur|solo|seulement|uniquement|reservee?s?|riservat[oa]|apenas|somente|so|רק|בלבד|فقط"
_FOR = r"(?:for|to|fur|para|pour|per|de|del|du|do|au|al)(?: (?:the|den|die|el|le|il|o))?"
_PLAYERS = r"(?:players?|pcs?|spieler(?:in)?|jugador(?:es|a)?|joueu(?:rs?|se)|giocator[ei]|jogador(?:es|a)?)"
_WHOSE = r"the|top|dark|hidden|his|her|their|\w+ s|characters?|npcs?|villains?|plot|story|campaign|and"
_FROM_HERE = r"(?:below|(?:below|beyond|past|after|from) (?:(?:this|the) (?:line|point)|here(?: on)?))"
_LABEL = re.compile(
    rf"(?:(?:{_WHOSE}|{_ANY_REFEREE}) ){{0,3}}(?:{_SECRET})"
    rf"(?: (?:{_NOTES}|ahead|{_FROM_HERE}|alert|warning|(?:and )?clues|(?:and )?(?:{_SECRET})))?"
    rf"|(?:(?:{_ONLY}) )?(?:the )?(?:{_REFEREE}|wardens?|keepers?|judges?|meister)(?: s)? ?"
    rf"(?:{_NOTES})(?: (?:{_ONLY}))?(?: {_FROM_HERE})?"
    rf"|{_ANY_REFEREE} ?(?:{_ONLY})(?: (?:{_NOTES}))?(?: {_FROM_HERE})?|(?:{_ONLY}) {_ANY_REFEREE}"
    rf"|(?:(?:{_NOTES}|{_SECRET}) )?(?:(?:{_ONLY}) )?(?:{_FOR} |ل|ל){_ANY_REFEREE}(?: s)?(?: eyes)?(?: (?:{_ONLY}))?"
    rf"|(?:{_NOTES}|{_SECRET}) (?:{_REFEREE})"
    rf"|(?:not for|no|hidden from|(?:do not|don t) (?:show|tell|read to|share with)|nicht fur|no para|pas pour|non per"
    rf"|nao para)(?: (?:the|die|los|les|i|os))? {_PLAYERS}|{_PLAYERS} (?:keep out|do not read|don t read|stop here)"
    rf"|(?:the )?{_PLAYERS} (?:do not|don t) know this(?: yet)?|behind the (?:(?:{_INITIALS}) )?screen"
    rf"|hidden (?:{_NOTES}|truth)|(?:private|secret) notes?|the truth|what (?:s |is )?really (?:going on|happened)"
    r"|(?:\w+ ){0,3}contains spoilers|(?:secret|hidden) (?:motive|agenda|goal|plan|plot|history|past)s?"
)
_STARTS_AS_LABEL = re.compile(rf"(?:{_REFEREE})(?: s)? (?:notes?|only|secrets?) .*")
_ABOUT_SECRETS = re.compile(r"secrets (?:of|about|in|and) .*|(?!magical |arcane )(?:\w+ ){1,2}secrets")
_REFEREE_ALONE = re.compile(_REFEREE)
_INITIALS_ALONE = re.compile(rf"(?i)[\W_]*(?:{_INITIALS})[\W_]*")
PLAYER = re.compile(rf"{_PLAYERS}(?: \w+)?")
"""Matches the bare words of a player's name in an example of play."""
HINT = re.compile(
    r"secre|segre|spoil|geheim|confiden|(?<![a-z])(?:[gd]m|[md]j|sl)|referee|m[aáe]e?i?st[er]|spiel|meneur|ma[iî]tre"
    r"|juego|warden|keeper|judge|narra|gardien|player|\bpcs?\b|j[ou]gador|joueu|giocator|hidden|priv|truth|really|publish"
    r"|behind the"
    r"|סוד|מנחה|سري|سرار|مدير"
)
"""Finds, in lower case, a part of any label. Most lines have none, and need no closer look."""
_MARKUP = re.compile(r"<[^<>]*>|\{[^{}]*\}|&#?\w+;|\]\([^()]*\)")
_NUMBER = re.compile(r"(?:[0-9]*+d)?[0-9]++")
_NUMBERING = re.compile(rf"\A(?:(?:(?:chapter|part|appendix) \w++|{_NUMBER.pattern}) )++")
_PARTS = re.compile(r"[:()\[\]|–—]| -+ ")
_LONGEST = 200


def bare(words: str) -> str:
    """Words without their marks, signs, accents, capitals and numbers."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", words) if not unicodedata.combining(each))
    said = _NUMBERING.sub("", " ".join(re.findall(r"[^\W_]+", _MARKUP.sub(" ", letters.casefold())))).split()
    while len(said) > 1 and _NUMBER.fullmatch(said[-1]):
        said.pop()
    return " ".join(said)


def is_label(words: str) -> bool:
    """Whether these words say only that something is secret, as "GM only" does and "Secret doors" does not."""
    return len(words) < _LONGEST and bool(_LABEL.fullmatch(bare(words)))


def hides_the_rest(words: str) -> bool:
    """Whether a label is for all that follows it, as "GM only below this line" is."""
    return is_label(words) and bool(re.search(r" (?:line|point|here|here on)$", bare(words)))


def names_referee(words: str) -> bool:
    return bool(_REFEREE_ALONE.fullmatch(bare(words))) and not re.search(r"[0-9]\W*$", words)


def is_secret_title(title: str) -> bool:
    """Whether a heading is a label or has one as a part, as "Cadun (DM)" and "Secret: the well" do."""
    if len(title) > _LONGEST or not HINT.search(title.lower()):
        return False
    # A link is to a note of that name, and is no label for what follows.
    title = re.sub(r"\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\([^()]*\)", "link", title)
    parts = list(filter(bare, _PARTS.split(_MARKUP.sub("", title))))
    if len(parts) > 1 and all(map(names_referee, parts)):
        return False  # As in "Game Master (GM)", which explains the term.
    if is_label(title) or _STARTS_AS_LABEL.fullmatch(bare(title)):
        return True
    return any(is_label(part) or _INITIALS_ALONE.fullmatch(part) for part in parts)


def is_about_secrets(heading: str) -> bool:
    """Whether a heading is like "Secrets of the town". That is no label if it titles a whole book."""
    return "[" not in heading and bool(_ABOUT_SECRETS.fullmatch(bare(heading)))


def is_secret_name(name: str) -> bool:
    """Whether the name of a file, folder, tag, class or kind of box says that it is for the referee."""
    name = without_export_id(name)
    return is_secret_title(name) or names_referee(name) or bare(name) in ("private", "privat", "privado", "prive")
