"""Read what was typed into the search box: the foods and words wanted, and what is not wanted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from browse.search.negation import Unwanted, take_unwanted, without_question
from browse.search.spelling import SHORTEST_SLIP, Spellings, speller_of
from common.messages import BadInputError, gettext_noop
from food.lexicon import Food, Lexicon, Mention
from food.lines.modifiers import CUTS, HANDLING
from food.text.normalise import HAN, has_han, normalise
from food.text.phrases import Phrases
from recipes.labels import CATEGORIES, CUISINES, FLAVOURS, TECHNIQUES
from recommender.index.catalogue import Catalogue

LONGEST_QUERY = 100  # characters
MOST_TERMS = 16
_LONGEST_WORD = 5
_LONGEST_MENDED = 12
_CLOSE_ENOUGH = 0.85  # difflib's ratio: a letter too many or too few, as in chiken
_RUN = re.compile(rf"[{HAN}]+|[a-z]+(?:[ '-]+[a-z]+)*|[^\W_a-z{HAN}]+")
_LABELS = frozenset((*CATEGORIES, *CUISINES, *FLAVOURS, *TECHNIQUES))
_INCIDENTAL = CUTS | HANDLING | set(TECHNIQUES) | set("做熬煲爆溜焗汆烩煨")


class Term(NamedTuple):
    """One thing looked for. A dish may lack an incidental one, such as the 炒 of 番茄炒蛋."""

    text: str
    food: Food | None = None
    incidental: bool = False
    translations: tuple[str, ...] = ()  # of an English term

    @property
    def spellings(self) -> tuple[str, ...]:
        """How a title may write it, the Chinese first."""
        return *self.translations, self.text


@dataclass
class Query:
    terms: list[Term] = field(default_factory=list)
    names: dict[str, bool] = field(default_factory=dict)  # what the dish may be called; True for the likeliest name
    near_names: list[str] = field(default_factory=list)  # to fall back on, where no title answers the terms
    unwanted: list[Unwanted] = field(default_factory=list)
    other_names: list[str] = field(default_factory=list)  # what else its terms go by, to tell the searcher

    def __bool__(self) -> bool:
        return bool(self.terms or self.unwanted)

    @property
    def text(self) -> str:
        return next(iter(self.names), "") or " ".join(term.text for term in self.terms)


def read_query(typed: str, catalogue: Catalogue) -> Query:
    if len(typed) > LONGEST_QUERY:
        raise BadInputError(gettext_noop("A search can be at most %(limit)d characters long."), limit=LONGEST_QUERY)
    reader = _Reader(catalogue)
    text, reader.query.unwanted = take_unwanted(normalise(typed), catalogue)
    asked = text.strip()
    text = asked if reader.in_titles(asked) else without_question(asked)
    runs = _RUN.findall(text)[:MOST_TERMS]
    for run in runs:
        reader.read(run, alone=len(runs) == 1)
    query = reader.query
    if text != asked and len(runs) == 1 and len(text) > SHORTEST_SLIP and text[0] in _INCIDENTAL:
        query.names.setdefault(text[1:], False)  # 怎么煮溏心蛋 asks for 溏心蛋
    if len(runs) > 1 and reader.in_titles(text):
        query.names[text] = True
    if text and not query.terms and not query.unwanted:
        query.terms = [Term(text)]  # an emoji, or nothing but stop words
    query.terms = list(dict.fromkeys(query.terms))[:MOST_TERMS]
    others = [*query.names, *(name for term in query.terms for name in _other_names(term))]
    query.other_names = [name for name in dict.fromkeys(others) if name not in query.text]
    return query


def _other_names(term: Term) -> tuple[str, ...]:
    return term.translations or ((term.food.name,) if term.food else ())


class _Reader:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.lexicon = catalogue, catalogue.lexicon
        self.speller = speller_of(catalogue)
        self.query = Query()

    def in_titles(self, text: str) -> bool:
        return len(self.catalogue.texts("title").rows(text)) > 0

    def read(self, run: str, *, alone: bool) -> None:
        if has_han(run):
            self._add_chinese(self._spellings_of(run), alone=alone)
        elif run[0].isalpha() and run.isascii():
            self._add_latin(run, alone=alone)
        else:
            self.query.terms.append(Term(run))

    # Chinese

    def _spellings_of(self, run: str) -> Spellings:
        """The run as it was probably meant, then other ways in which authors spell it."""
        if (self._is_label_or_synonym(run) and run not in self.lexicon.names) or not 2 <= len(run) <= _LONGEST_MENDED:
            return [run]
        is_written, is_food = self.in_titles(run), run in self.lexicon.names
        if is_written and (is_food or len(run) < SHORTEST_SLIP):
            return [run]
        others = self.speller.same_sound(run)
        terms = list(self._split(run))
        makes_sense = all(term.food or term.incidental or self._is_word(term.text) for term in terms)
        if is_written or is_food or (makes_sense and (not others or [term.text for term in terms] == [run])):
            return [run, *others]
        if others:
            return others
        if (mended := self.speller.mended(run)) == run and len(run) >= SHORTEST_SLIP:
            self.query.near_names += self.speller.one_off(run)
        return [mended]

    def _add_chinese(self, spellings: Spellings, *, alone: bool) -> None:
        run = spellings[0]
        synonyms = [word for word, weight in self.lexicon.synonyms_of(run).items() if has_han(word) and weight >= 1]
        is_one_word = run not in self.lexicon.names and (run in _LABELS or (bool(synonyms) and not alone))
        terms = [Term(run)] if is_one_word else list(self._split(run))
        self.query.terms += terms
        if alone:
            self.query.names = {name: name == run for name in (*spellings, *(synonyms if len(terms) > 1 else ()))}

    def _split(self, run: str) -> Iterator[Term]:
        position = 0
        readings = self.lexicon.find_normalised(run), self.lexicon.find_rightmost(run)
        for food, start, end in max(readings, key=_characters_in_words):
            # The 水 of 水煮鱼 and the 油 of 油焖大虾 are no ingredients to look for.
            if len(run) == 1 or (food.edible and (end - start > 1 or not food.assumed)):
                yield from self._words(run[position:start], alone=False)
                yield from self._food_terms(run[start:end], food)
                position = end
        yield from self._words(run[position:], alone=position == 0)

    def _food_terms(self, name: str, food: Food) -> list[Term]:
        """To the dictionary 排骨汤 is a stock and 鸡蛋面 a packet. The searcher means a soup, and noodles with egg."""
        first, last = (Term(part, self.lexicon.names.get(part)) for part in (name[:-1], name[-1]))
        if first.food and first.food.edible and first.food.role != "seasoning":
            is_dish = last.text in self.lexicon.short_names and food.role == "seasoning"
            is_product = food.role == "staple" and last.food is not None and last.food.edible
            if is_dish or (is_product and not self.catalogue.with_food(name).any()):
                return [first, last]
        return [Term(name, food if food.edible else None)]

    def _words(self, text: str, *, alone: bool) -> Iterator[Term]:
        """Forward maximum matching on the words of the titles, which needs no dictionary in the web worker."""
        unknown = ""
        while text:
            lengths = range(min(len(text), _LONGEST_WORD), 1, -1)
            word = next((text[:length] for length in lengths if self._is_word(text[:length])), text[0])
            text = text[len(word) :]
            if len(word) == 1 and (text or not alone or unknown) and not self._is_known(word):
                unknown += word
                continue
            if unknown:
                yield Term(unknown)
            unknown, alone = "", alone and not text and not unknown
            is_stop_word = word in self.lexicon.stop_words
            if len(word) > 1 or word in _INCIDENTAL or not is_stop_word:
                yield Term(word, incidental=(len(word) == 1 or is_stop_word) and not alone)
        if unknown:
            yield Term(unknown)

    def _is_known(self, character: str) -> bool:
        return character in _INCIDENTAL or character in self.lexicon.stop_words or character in self.lexicon.names

    def _is_label_or_synonym(self, text: str) -> bool:
        return text in _LABELS or bool(self.lexicon.synonyms_of(text))

    def _is_word(self, text: str) -> bool:
        return (
            self._is_label_or_synonym(text)
            or text in self.lexicon.names
            or text in self.lexicon.stop_words
            or self._titled(text) > 0
        )

    def _titled(self, word: str) -> int:
        return len(self.catalogue.terms("title-words").rows(word))

    # English, pinyin and initials

    def _add_latin(self, run: str, *, alone: bool) -> None:
        english = _english_of(self.lexicon)
        matches = english.find(run)
        is_one_phrase = [(start, end) for _, start, end in matches] == [(0, len(run))]
        if not is_one_phrase and " " in run and len(heard := self.speller.from_letters(run)) == 1:
            self._add_heard(heard, alone=alone)
            return
        position = 0
        for _, start, end in matches:
            self._add_unknown_latin(run[position:start], alone=False)
            self.query.terms += self._translated(run[start:end], alone=is_one_phrase)
            position = end
        self._add_unknown_latin(run[position:], alone=alone and not matches)
        if alone and not self.query.names and self.in_titles(run):
            self.query.names[run] = True

    def _translated(self, phrase: str, *, alone: bool) -> list[Term]:
        food = self.lexicon.names.get(phrase)
        food = food if food and food.edible else None
        chinese = [word for word, weight in self.lexicon.synonyms_of(phrase).items() if has_han(word) and weight >= 1]
        chinese += [food.name] if food and not chinese else []
        if chinese and not food and not any(map(self.in_titles, (phrase, *chinese) if alone else (phrase,))):
            return list(self._split(chinese[0]))
        if food and not self.in_titles(phrase) and not len(self.catalogue.terms("named").rows(food.key)):
            # To the dictionary "mushroom soup" is a tin; here it is more likely a dish.
            words = [self._translated(word, alone=False)[0] for word in phrase.split()] if " " in phrase else []
            if words and all(word.food or has_han(word.spellings[0]) for word in words):
                return words
        return [Term(phrase, food, translations=tuple(chinese))]

    def _add_unknown_latin(self, stretch: str, *, alone: bool) -> None:
        words = re.findall("[a-z']+", stretch)
        if len(words) > 1 and not all(self._is_english(word) for word in words):
            heard = self.speller.from_letters(" ".join(words))
            if heard:
                self._add_heard(heard, alone=alone)
                return
        for word in words:
            if word in self.lexicon.stop_words and not (alone and len(words) == 1):
                continue
            heard = self.speller.from_letters(word)
            if heard and (not self._titled(word) or self._is_commoner(heard, word)):
                self._add_heard(heard, alone=alone and len(words) == 1)
            else:
                self.query.terms += self._mended_english(word)

    def _mended_english(self, word: str) -> list[Term]:
        known = (
            [] if self.in_titles(word) else [name for name in _english_of(self.lexicon).phrases if name[0] == word[0]]
        )
        close = get_close_matches(word, known, n=1, cutoff=_CLOSE_ENOUGH)
        return self._translated(close[0], alone=True) if close else [Term(word)]

    def _is_english(self, word: str) -> bool:
        return word in self.lexicon.stop_words or self._titled(word) > 0

    def _is_commoner(self, heard: list[Spellings], word: str) -> bool:
        return len(heard) == 1 and len(self.catalogue.texts("title").rows(heard[0][0])) > self._titled(word)

    def _add_heard(self, heard: list[Spellings], *, alone: bool) -> None:
        self._add_chinese(heard[0] if len(heard) == 1 else ["".join(stretch[0] for stretch in heard)], alone=alone)


def _characters_in_words(mentions: list[Mention]) -> int:
    return sum(end - start for food, start, end in mentions if food.edible and end - start > 1)


@lru_cache(maxsize=1)
def _english_of(lexicon: Lexicon) -> Phrases:
    foods = [name for name, food in lexicon.names.items() if food.edible]
    words = {*foods, *(word for group, _ in lexicon.synonyms for word in group)}
    return Phrases(word for word in words if word.isascii())
