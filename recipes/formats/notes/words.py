"""Build patterns from fixtures/words/notes.toml. All of them expect normalised text."""

from common.fixtures import any_of, word_lists
from food.text.normalise import normalise

WORDS = word_lists("notes")


def one_of(*names: str) -> str:
    """Return a pattern for the words of the named lists, in which an English word must stand whole."""
    words = [normalise(word) for name in names for word in WORDS[name]]
    english = [word for word in words if word.isascii()]
    return rf"(?:{any_of(set(words) - set(english))}|(?<![a-z]){any_of(english)}(?![a-z]))"
