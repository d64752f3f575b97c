"""Finding a name from what someone typed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.refusal import Refusal
from rules.words import key, listing, quote

SHORTEST_START = 3


class Names:
    """Names, each with the other spellings that stand for it. Look-ups take keys (see ``words.key``)."""

    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        self.all = tuple(spellings)
        self._by_key: dict[str, tuple[str, ...]] = {}
        for name, others in spellings.items():
            keys = [key(spelling) for spelling in (name, *others)]
            for each in dict.fromkeys([*keys, *(spaced.replace(" ", "") for spaced in keys)]):
                self._by_key[each] = (*self._by_key.get(each, ()), name)
        # A name's own spelling is never ambiguous, whatever else goes by it.
        self._by_key |= {key(name): (name,) for name in spellings}
        self._longest = max((each.count(" ") + 1 for each in self._by_key), default=0)

    def whole(self, typed: str) -> tuple[str, ...]:
        return self._by_key.get(typed, ())

    def starting(self, typed: str) -> tuple[str, ...]:
        """Every name with a spelling that starts this way, exact ones first."""
        found = (name for each, names in self._by_key.items() if each.startswith(typed) for name in names)
        return tuple(dict.fromkeys((*self.whole(typed), *found)))

    def near(self, typed: str) -> tuple[str, ...]:
        """The few names that this could be a typing mistake for."""
        found = process.extract(typed, list(self._by_key), scorer=OSA.normalized_similarity, score_cutoff=0.65, limit=4)
        return tuple(dict.fromkeys(name for each, _, _ in found for name in self._by_key[each]))[:4]

    def leading(self, words: Sequence[str], at: int) -> tuple[int, tuple[str, ...]]:
        """The longest whole name that stands at this place in the words, and how many it takes."""
        for length in range(min(self._longest, len(words) - at), 0, -1):
            if names := self._by_key.get(" ".join(words[at : at + length])):
                return length, names
        return 0, ()

    def find(self, text: str, what: str) -> str:
        """The one name that the text is, or starts."""
        typed = key(text)
        found = self.whole(typed) or (self.starting(typed) if len(typed) >= SHORTEST_START else ())
        if len(found) == 1:
            return found[0]
        raise Refusal(doubt(text, what, found, self.near(typed)))


@lru_cache(maxsize=4096)
def names_of(*names: str) -> Names:
    """Names that also answer to their later words, as a rusty longsword does to ``longsword``."""
    return Names({name: name.split()[1:] and [name.split(maxsplit=1)[1], name.split()[-1]] for name in names})


def doubt(text: str, what: str, several: Sequence[str], near: Sequence[str]) -> str:
    """Say why the text names no one thing."""
    if several:
        return f"{quote(text)} could be {listing(several[:15], 'or')}. Which one?"
    return f"{quote(text)} is not {what}." + (f" Did you mean {listing(near, 'or')}?" if near else "")
