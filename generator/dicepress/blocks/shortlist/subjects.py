"""Which subject of play each block is about, by its title and the names above it."""

from collections import Counter
from collections.abc import Sequence

from dicepress.blocks.shortlist.headings import Meaning, Vocabulary
from dicepress.blocks.shortlist.offers import OfferedBlock

# The words for these, such as "Death" or "Conditions", also head things that are no rules.
CORE_SUBJECTS = frozenset(("rolls", "combat", "harm"))
FEW_NOTES = 3
_LEAST_TITLED = 0.25


class BlockSubjects:
    def __init__(self, offers: Sequence[OfferedBlock], words: Vocabulary) -> None:
        self._words = words
        self._in_note = Counter(offer.note for offer in offers)
        self._titled = Counter(offer.note for offer in offers if self._is_core(words.meaning(offer.title)))
        self._named = Counter(offer.note for offer in offers if words.meaning(offer.title).share >= 1 / 2)

    @staticmethod
    def _is_core(meaning: Meaning) -> bool:
        return meaning.share >= 1 / 2 and not CORE_SUBJECTS.isdisjoint(meaning.subjects)

    def above(self, offer: OfferedBlock) -> list[Meaning]:
        return [self._words.meaning(name) for name in offer.above]

    def own(self, offer: OfferedBlock) -> Meaning:
        """What its title means. A table names a core subject only by chance if nothing near it is about rules."""
        meaning = self._words.meaning(offer.title)
        is_among_rules = any(name.is_rules or name.subjects for name in self.above(offer))
        is_among_others = self._titled[offer.note] > _LEAST_TITLED * self._in_note[offer.note]
        if offer.is_prose or is_among_rules or is_among_others or CORE_SUBJECTS.isdisjoint(meaning.subjects):
            return meaning
        return meaning._replace(share=meaning.share / 3)

    def is_among_rules(self, offer: OfferedBlock) -> bool:
        """Whether a name above it, or the titles beside it, are those of rules. A few notes are taken on trust."""
        if len(self._in_note) <= FEW_NOTES or self._words.language is None:
            return True
        is_among_others = self._named[offer.note] > max(_LEAST_TITLED * self._in_note[offer.note], 2)
        return is_among_others or any(name.is_rules or name.share > 1 / 2 for name in self.above(offer))

    def nearest(self, offer: OfferedBlock) -> str:
        """The subject of the block itself, or of the lowest heading that has one."""
        meanings = (self.own(offer), *reversed(self.above(offer)))
        return next((meaning.subjects[0] for meaning in meanings if meaning.share >= 1 / 2), "")

    def highest(self, offer: OfferedBlock) -> str:
        """That of the highest heading that has just one, so that what the author put together stays together."""
        meanings = (*self.above(offer), self.own(offer))
        sure = (meaning.subjects[0] for meaning in meanings if len(meaning.subjects) == 1 and meaning.share >= 1 / 2)
        return next(sure, "") or self.nearest(offer)
