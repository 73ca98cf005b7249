"""Read an answer to "what can you not eat?", in which every food is refused: a form's field, or `avoid=`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from common.fixtures import word_lists
from common.messages import BadInputError, gettext_noop
from food.lexicon import Lexicon
from food.refusals.exceptions import narrowed, take_exceptions
from food.refusals.tokens import Kind, Token, food_name, tokenise
from food.restrictions import is_known
from food.text.normalise import has_han, normalise

MOST_NAMES = 200
MOST_CHARACTERS = 4000
MOST_UNKNOWN = 10  # each costs a scan of the text of all recipes

_SEPARATORS = (Kind.JOINER, Kind.COMMA, Kind.TURN)
_REFUSING = (Kind.REFUSAL, Kind.REACTION, Kind.SUFFIX, Kind.VERB)
_MEANINGFUL = (Kind.FOOD, Kind.UNKNOWN)


class Name(NamedTuple):
    """A name is one food, class, group or diet that an answer gives, or words that mean none of them."""

    text: str
    known: bool = True
    beside_food: bool = False  # it is unknown, but the phrase also names a known food, so it may be just a remark


def read_answers(answers: Iterable[str], lexicon: Lexicon) -> list[Name]:
    """Return what the answers name, each thing once: 虾 and 花生 for 虾和花生都过敏."""
    names: dict[str, Name] = {}
    for answer in answers:
        for name in _read_answer(answer.strip(), lexicon):
            names.setdefault(normalise(name.text), name)
    return list(names.values())


def read_bounded_answers(answers: list[str], lexicon: Lexicon) -> list[Name]:
    """Do as `read_answers` does, but raise BadInputError for more than a request may ask."""
    if sum(map(len, answers)) > MOST_CHARACTERS or len(names := read_answers(answers, lexicon)) > MOST_NAMES:
        raise BadInputError(gettext_noop("At most %(limit)d foods can be avoided."), limit=MOST_NAMES)
    check_unknown_count(sum(not name.known for name in names))
    return names


def check_unknown_count(count: int) -> None:
    """Raise BadInputError if this many names are too many to match as text."""
    if count > MOST_UNKNOWN:
        template = gettext_noop("At most %(limit)d names that the food dictionary lacks can be avoided.")
        raise BadInputError(template, limit=MOST_UNKNOWN)


@lru_cache(maxsize=1024)  # members' stored answers are read on every request
def _read_answer(answer: str, lexicon: Lexicon) -> tuple[Name, ...]:
    if is_known(answer, lexicon):
        return (Name(answer),)
    if not answer or normalise(answer) in word_lists("refusals")["nothing"]:
        return ()
    strict, permitted = take_exceptions(answer, lexicon)
    phrases = _phrases(tokenise(strict, lexicon), strict)
    names = [name for phrase in phrases for name in _names(phrase, strict, lexicon)]
    parts = ([*map(Name, narrowed(name.text, permitted, lexicon))] or [name] for name in names)
    return tuple(chain.from_iterable(parts)) or (Name(answer, known=False),)


def _phrases(tokens: list[Token], answer: str) -> Iterator[list[Token]]:
    """Split tokens at joiners and punctuation, and at a space beside Chinese, which leaves "star anise" whole."""
    phrase: list[Token] = []
    for before, token in pairwise([None, *tokens]):
        assert token is not None
        spaced = before and answer[before.end : token.start].isspace() and has_han(before.text + token.text)
        if token.kind in _SEPARATORS or spaced:
            yield phrase
            phrase = []
        if token.kind not in _SEPARATORS:
            phrase.append(token)
    yield phrase


def _names(phrase: list[Token], answer: str, lexicon: Lexicon) -> list[Name]:
    """Return the foods of a phrase, and what is unknown in it.

    A food counts beside unknown words only where the phrase says that something is refused. Otherwise the whole may be
    another food's name, as 蛇皮果 is no snake.
    """
    meaningful = [token for token in phrase if token.kind in _MEANINGFUL]
    foods = [Name(food_name(token, answer, lexicon)) for token in meaningful if token.kind is Kind.FOOD]
    if len(foods) == len(meaningful):
        return foods
    whole = answer[phrase[0].start : phrase[-1].end]
    if whole.replace(" ", "").isalnum() and not any(token.kind in _REFUSING for token in phrase):
        return [Name(whole, known=False)]
    if not foods:
        return [Name(answer[meaningful[0].start : meaningful[-1].end], known=False)]
    unknown = [token for token in meaningful if token.kind is Kind.UNKNOWN]
    return foods + [Name(answer[token.start : token.end], known=False, beside_food=True) for token in unknown]
