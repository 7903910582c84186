"""Words for error messages: quoting what a user typed, and guessing what they meant."""

from collections.abc import Iterable

_QUOTED_CHARACTERS = 40
_CLOSENESS = 0.6
_LONG_KEY = 9


def shortened(text: str, limit: int = _QUOTED_CHARACTERS) -> str:
    """A user's text, cut to a limit and safe to print: control characters are spelt out."""
    if len(text) > limit:
        text = text[: limit - 3] + "..."
    return printable(text)


def printable(text: str) -> str:
    """A user's text with its control characters spelt out, so that it stays on one line and moves no cursor."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def spreadsheet_text(text: str) -> str:
    """A user's text for a cell of a CSV file. A leading apostrophe stops a spreadsheet from running it as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def listed(words: Iterable[object], conjunction: str = "or") -> str:
    """`a`, `a or b`, `a, b or c`."""
    *others, last = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, noun: str) -> str:
    """`1 move`, `2,000 moves`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def nearest(word: str, known: Iterable[str], closeness: float = _CLOSENESS) -> str | None:
    """The known word that is most like this one, if any is close. Its parts in another order are closest."""
    from difflib import SequenceMatcher

    if len(word) > _QUOTED_CHARACTERS:
        return None
    parts, matcher = sorted(word.split("-")), SequenceMatcher(b=word)

    def likeness(candidate: str) -> float:
        if sorted(candidate.split("-")) == parts:
            return 1
        matcher.set_seq1(candidate)
        return matcher.ratio() if matcher.quick_ratio() >= closeness else 0

    best = max(known, key=likeness, default=None)
    return best if best is not None and likeness(best) >= closeness else None


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """`unknown move "gardner"; did you mean "gardener"?`, or the choices if none is close and they are few."""
    choices = list(known)
    if guess := nearest(word, choices):
        return f'unknown {what} {quoted(word)}; did you mean "{guess}"?'
    if 0 < len(choices) <= 16:
        return f"unknown {what} {quoted(word)}; expected {listed(choices)}"
    return f"unknown {what} {quoted(word)}"


def resembles(word: str, key: str) -> bool:
    """Whether a word is one slip of the hand from a key, or two from a long one."""
    return _within_slips(word.replace(" ", "-").replace("_", "-"), key, 2 if len(key) >= _LONG_KEY else 1)


def _within_slips(word: str, key: str, slips: int) -> bool:
    """A slip adds, drops or changes a letter, or swaps two neighbours."""
    if abs(len(word) - len(key)) > slips:
        return False
    while word and key and word[0] == key[0]:
        word, key = word[1:], key[1:]
    if word == key or slips == 0:
        return word == key
    repairs = [(word[1:], key), (word, key[1:]), (word[1:], key[1:])]
    if word[:2] == key[1::-1]:
        repairs.append((word[2:], key[2:]))
    return any(_within_slips(rest, rest_of_key, slips - 1) for rest, rest_of_key in repairs)
