"""Telling which spellings are one player's name."""

from itertools import accumulate
from unicodedata import normalize

from niwashi.engine.reading.text import plain


class Names:
    """Names are one player's if they differ only in case, spacing or Unicode form.

    A space may be left out, as in "JoAnn", but not moved: "Ann Ali" and "Anna Li" are two people.
    """

    def __init__(self) -> None:
        self._word_ends: dict[str, list[set[int]]] = {}
        """By a name's letters: for each player with those, where its spellings have ended a word."""

    def key(self, name: str) -> str:
        """The same for each spelling of a player's name, and empty for no name."""
        folded = normalize("NFKC", normalize("NFKC", name).casefold())
        # To `plain`, "#" starts a comment, but "bot #2" is a name.
        words = " # ".join(map(plain, folded.split("#"))).split()
        if not words:
            return ""
        letters, ends = "".join(words), set(accumulate(map(len, words)))
        players = self._word_ends.setdefault(letters, [])
        for number, known in enumerate(players):
            if ends <= known or known <= ends:
                known |= ends
                return f"{letters} {number}"
        players.append(ends)
        return f"{letters} {len(players) - 1}"
