"""Find the refusals in a text that also asks for something, such as 不含鸡蛋牛奶的早餐.

A refusing word governs a list of foods on one side of it. Where a food might be either refused or wanted, it is read
as refused and marked as doubtful, because offering it is the worse mistake.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from common.fixtures import word_lists
from food.lexicon import Food, Lexicon
from food.refusals.exceptions import narrowed, take_exceptions
from food.refusals.tokens import Kind, Token, Topic, food_name, food_sounding_like, tokenise
from food.restrictions import everyday_name, stands_alone
from food.text.normalise import has_han

FORWARD, BACKWARD = 1, -1

_PADDING = (Kind.FILLER, Kind.VERB)
_MEANINGFUL = (Kind.FOOD, Kind.UNKNOWN)
_MARKERS = (Kind.REFUSAL, Kind.REACTION, Kind.PREFIX, Kind.SUFFIX)


class Refusal(NamedTuple):
    """A refusal holds one refused thing, by a name that `Restrictions.of` takes."""

    name: str
    known: bool = True
    doubtful: bool = False  # the writer may have wanted it
    exceptions: tuple[str, ...] = ()  # These kinds of it are permitted after all.
    remainder: tuple[str, ...] = ()  # These names stand for it without the exceptions.

    @property
    def names(self) -> tuple[str, ...]:
        """Return the names of all that is refused."""
        return self.remainder or (self.name,)


Governed = dict[int, bool]  # the positions of refused tokens, each with whether it is doubtful


def take_refusals(
    text: str, lexicon: Lexicon, is_dish_name: Callable[[str], bool] = lambda text: False, topics: Iterable[Topic] = ()
) -> tuple[str, list[Refusal]]:
    """Return a text without its refusals, and the refusals. `is_dish_name` tells a name such as 无水蛋糕 from one."""
    strict, permitted = take_exceptions(text, lexicon)
    sentence = _Sentence(strict, tokenise(strict, lexicon, topics), lexicon, is_dish_name)
    sentence.read()
    refusals = [_with_exceptions(refusal, permitted, lexicon) for refusal in sentence.refusals()]
    return sentence.rest() if refusals else text, refusals


def _with_exceptions(refusal: Refusal, permitted: list[Food], lexicon: Lexicon) -> Refusal:
    kinds = [food for food in permitted if narrowed(refusal.name, [food], lexicon)]
    names = tuple(food.name for food in kinds)
    return refusal._replace(exceptions=names, remainder=narrowed(refusal.name, kinds, lexicon))


class _Sentence:
    def __init__(self, text: str, tokens: list[Token], lexicon: Lexicon, is_dish_name: Callable[[str], bool]) -> None:
        self.text, self.tokens, self.lexicon, self.is_dish_name = text, tokens, lexicon, is_dish_name
        self.refused: Governed = {}
        self.used: set[int] = set()

    def read(self) -> None:
        """Read from the end, so that in 香菜不要葱不要 the second 不要 takes 葱 before the first can."""
        for at in reversed(range(len(self.tokens))):
            if governed := self._governed_by(at):
                self.refused |= governed
                self.used.update(range(min(at, *governed), max(at, *governed) + 1))
        for at, token in enumerate(self.tokens):
            if token.kind is Kind.FOOD and stands_alone(token.text):
                self.refused[at] = False
                self.used.add(at)

    def refusals(self) -> list[Refusal]:
        found: dict[str, Refusal] = {}
        for at, doubtful in sorted(self.refused.items()):
            token = self.tokens[at]
            known = token.kind is Kind.FOOD
            name = food_name(token, self.text, self.lexicon) if known else token.text
            may_be_slip = not (known or token.is_topic or _names_a_method(name) or self.is_dish_name(name))
            if may_be_slip and (meant := food_sounding_like(name, self.lexicon)):
                name, known = meant, True
            found.setdefault(name, Refusal(name, known, doubtful))
        return list(found.values())

    def rest(self) -> str:
        """Return the text without the refusals and the padding around them, such as the 孩子对 and 吃什么."""
        dropped = set(self.used)
        for at in self.used:
            for step in (FORWARD, BACKWARD):
                for other in self._walk(at, step):
                    if self.tokens[other].kind in _MEANINGFUL or self._is_part_of_a_word(other, step):
                        break
                    if not self.tokens[other].is_topic:
                        dropped.add(other)
        dropped -= {at for at in self.used if self.tokens[at].is_topic and at not in self.refused}
        characters = list(self.text)
        for token in (self.tokens[at] for at in dropped):
            characters[token.start : token.end] = " " * (token.end - token.start)
        return " ".join("".join(characters).split()).strip("-_:() ") if dropped else self.text

    # Which side a refusing word governs

    def _governed_by(self, at: int) -> Governed:
        match self.tokens[at].kind:
            case Kind.PREFIX if self._negates_a_topic(at):
                return self._list(at, FORWARD)
            case Kind.PREFIX:
                return {} if self._begins_a_dish_name(at) else self._known_list(at, FORWARD)
            case Kind.SUFFIX:
                return self._known_list(at, BACKWARD)
            case Kind.REFUSAL:
                return self._either_side(at, FORWARD)
            case Kind.REACTION:
                return self._either_side(at, BACKWARD)
        return {}

    def _either_side(self, at: int, usual: int) -> Governed:
        """Return the list on the word's usual side, unless there is none or the spacing points to the other side."""
        expected, other = self._list(at, usual), self._known_list(at, -usual)
        if not expected:
            return other or self._list(at, -usual, past_commas=True) or self._list(at, usual, past_commas=True)
        first, rival = next(iter(expected)), next(iter(other), None)
        if rival is None or self._is_attached(at, first) or not self._is_attached(at, rival):
            return expected
        if self.tokens[first].kind is Kind.UNKNOWN or self._is_dish(first, usual):
            return expected if self._is_dish(rival, -usual) else other
        if self._is_seasoning(first) != self._is_seasoning(rival):  # 牛肉不要 香菜, and 香菜不要 牛肉
            return expected if self._is_seasoning(first) else other
        return expected if self._is_dish(rival, -usual) else dict.fromkeys(expected | other, True)

    def _negates_a_topic(self, at: int) -> bool:
        """Return whether a prefix refuses the topic after it, as in 不油腻 and 免烤, but not in 带去野餐."""
        is_before_topic = self._kind(at + 1) is Kind.UNKNOWN and self.tokens[at + 1].is_topic
        return is_before_topic and self.tokens[at].text not in word_lists("refusals")["only_before_foods"]

    def _begins_a_dish_name(self, at: int) -> bool:
        """Return whether a prefix and a basic that is no allergen begin a dish's name, as in 无水蛋糕."""
        prefix, following = self.tokens[at], self.tokens[at + 1 : at + 3]
        if len(following) < 2 or not (food := following[0].food) or not self._touch(at + 1, at + 2):
            return False
        is_harmless = food.assumed and not self.lexicon.classes(food.key)
        return is_harmless and self.is_dish_name(self.text[prefix.start : following[1].start + 1])

    # How far a list runs

    def _known_list(self, at: int, step: int) -> Governed:
        found = self._list(at, step)
        return found if found and self.tokens[next(iter(found))].kind is Kind.FOOD else {}

    def _list(self, at: int, step: int, *, past_commas: bool = False) -> Governed:
        """Return the list that begins beside the refusing word at `at`, nearest first."""
        found: Governed = {}
        between: set[Kind] = set()
        last = at
        for position in self._walk(at, step):
            kind = self.tokens[position].kind
            if position in self.used or kind is Kind.TURN or kind in _MARKERS:
                break
            if kind not in _MEANINGFUL or (not found and self._is_modifier(at, position, step)):
                between.add(kind)
                continue
            if not found:
                if not self._begins(position, step, between) or (Kind.COMMA in between and not past_commas):
                    break
            elif Kind.JOINER not in between and not self._continues(at, last, position, between):
                break
            is_plain = not found or between & {Kind.JOINER, Kind.COMMA} or self._are_alike(last, position)
            found[position], last, between = not is_plain, position, set()
        return found

    def _begins(self, position: int, step: int, between: set[Kind]) -> bool:
        """Return whether a list can begin here. It cannot at the 牛肉面 of 香菜不要的牛肉面, or at the 三 of 三不沾."""
        if step == FORWARD:
            return not (between - {Kind.VERB} == {Kind.LINK} and self._touch(position - 1, position))
        return self._kind(position) is Kind.FOOD or len(self.tokens[position].text) > 1

    def _is_modifier(self, at: int, position: int, step: int) -> bool:
        """Return whether an unknown word only stands between a refusing word and its food: 不要出现花生, 虾巨过敏.

        A method or a tool is itself what is refused (不要油炸鸡翅), and so is a word that describes a dish.
        """
        token = self.tokens[position]
        if token.kind is not Kind.UNKNOWN or token.is_topic or self.tokens[at].kind in (Kind.PREFIX, Kind.SUFFIX):
            return False
        food = next((other for other in self._walk(position, step) if self._kind(other) not in _PADDING), None)
        if food is None or self._kind(food) is not Kind.FOOD or self._is_dish(food, FORWARD):
            return False
        names_a_tool = any(not found.edible and found.assumed for found, _, _ in self.lexicon.find(token.text))
        is_in_phrase = self._is_attached(position, food) or not has_han(token.text)
        return is_in_phrase and not names_a_tool and not _names_a_method(token.text)

    def _continues(self, at: int, last: int, position: int, between: set[Kind]) -> bool:
        """Return whether a list runs on from `last` to `position`, although no word joins them."""
        marker, step = self.tokens[at], FORWARD if position > at else BACKWARD
        if self._kind(position) is not Kind.FOOD or Kind.LINK in between:
            return False
        if self._kind(last) is Kind.UNKNOWN and Kind.COMMA not in between:  # 不要油炸鸡翅
            return False
        if self._touch(last, position) and self._are_alike(last, position):
            return True
        if marker.kind is Kind.SUFFIX or self._is_dish(position, step):
            return False
        if marker.kind is Kind.PREFIX:
            return Kind.COMMA in between and self.tokens[last].food is not None
        is_asked_for = Kind.VERB in between if step == FORWARD else self._is_wished_for(position)
        is_seasoned = (
            marker.text.endswith(word_lists("refusals")["adding"])
            and Kind.COMMA not in between
            and self._is_seasoning(last)
            and self._aisle(position) == "meat"
        )
        return not is_asked_for and not is_seasoned

    def _is_wished_for(self, position: int) -> bool:
        return self._kind(position - 1) is Kind.TURN and self.tokens[position - 1].text.isalpha()

    def _is_dish(self, position: int, step: int) -> bool:
        """Return whether the unbroken words from `position` on name a dish, as 牛肉面 and "chicken soup" do."""
        run = [position]
        for other in self._walk(position, step):
            is_english = not has_han(self.tokens[other].text + self.tokens[run[-1]].text)
            if self._kind(other) not in _MEANINGFUL or not (is_english or self._touch(run[-1], other)):
                break
            run.append(other)
        words = "".join(self.tokens[at].text for at in sorted(run))
        return words.endswith(word_lists("refusals")["dish_endings"]) or _names_a_method(words)

    # Tokens and their neighbours

    def _walk(self, at: int, step: int) -> Iterator[int]:
        return iter(range(at + step, len(self.tokens) if step == FORWARD else -1, step))

    def _kind(self, at: int) -> Kind | None:
        return self.tokens[at].kind if 0 <= at < len(self.tokens) else None

    def _aisle(self, at: int) -> str:
        return food.aisle if (food := self.tokens[at].food) else ""

    def _touch(self, one: int, other: int) -> bool:
        return self.tokens[min(one, other)].end == self.tokens[max(one, other)].start

    def _is_attached(self, one: int, other: int) -> bool:
        """Return whether no space parts two tokens, or a colon leads from one to the other."""
        gap = self.text[self.tokens[min(one, other)].end : self.tokens[max(one, other)].start]
        return " " not in gap or ":" in gap

    def _is_seasoning(self, at: int) -> bool:
        token = self.tokens[at]
        if token.food:
            return token.food.role == "seasoning"
        return (meaning := everyday_name(token.text)) is not None and meaning.avoids in (("chilli",), ("allium",))

    def _are_alike(self, one: int, other: int) -> bool:
        same_aisle = self._aisle(one) != "" and self._aisle(one) == self._aisle(other)
        return same_aisle or (self._is_seasoning(one) and self._is_seasoning(other))

    def _is_part_of_a_word(self, at: int, step: int) -> bool:
        """Return whether a single character belongs to the unknown word beyond it, as the 菜 of 川菜 does."""
        token, beyond = self.tokens[at], at + step
        is_character = len(token.text) == 1 and token.kind in (Kind.FILLER, Kind.PREFIX)
        return is_character and self._kind(beyond) is Kind.UNKNOWN and self._touch(at, beyond)


def _names_a_method(text: str) -> bool:
    return any(method in text for method in word_lists("refusals")["dish_methods"])
