"""Read the wanted part of a query into terms: foods and words, in Chinese, English, pinyin or initials."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from browse.search.questions import without_question
from browse.search.spelling import SHORTEST_SLIP, Spellings, speller_of
from common.fixtures import word_lists
from food.dishes.titles import dishes_by_name
from food.lexicon import Food, Lexicon, Mention
from food.lines.modifiers import CUTS, HANDLING
from food.text.normalise import HAN, has_han
from food.text.phrases import Phrases
from recipes.labels import CATEGORIES, CUISINES, FLAVOURS, TECHNIQUES
from recommender.index.catalogue import Catalogue

MOST_TERMS = 16
_LONGEST_WORD = 5
_LONGEST_CORRECTED = 12
_SHORTEST_PINYIN_BESIDE_NEEDS = 5  # letters; shorter words there are mostly English
_CLOSE_ENOUGH = 0.85  # difflib's ratio: a letter too many or too few, as in chiken
_RUN = re.compile(rf"[{HAN}]+|[a-z]+(?:[ '-]+[a-z]+)*|[^\W_a-z{HAN}]+")
_LABELS = frozenset((*CATEGORIES, *CUISINES, *FLAVOURS, *TECHNIQUES))
_INCIDENTAL = CUTS | HANDLING | set(TECHNIQUES) | set("做熬煲爆溜焗汆烩煨")


class Term(NamedTuple):
    """A term is one thing that a query looks for. A dish may lack an incidental one, such as the 炒 of 番茄炒蛋."""

    text: str
    food: Food | None = None
    incidental: bool = False
    translations: tuple[str, ...] = ()  # of an English term

    @property
    def spellings(self) -> tuple[str, ...]:
        """Return the ways in which a title may write the term, the Chinese ones first."""
        return *self.translations, self.text


@dataclass
class Wanted:
    """This holds the terms that a query looks for, and the names of the dish that they may spell."""

    terms: list[Term] = field(default_factory=list)
    names: dict[str, bool] = field(default_factory=dict)  # what the dish may be called; True for the likeliest name
    near_names: list[str] = field(default_factory=list)  # to fall back on, where no title answers the terms

    @property
    def text(self) -> str:
        """Return the words as they were understood."""
        return next(iter(self.names), "") or " ".join(term.text for term in self.terms)

    def other_names(self, lexicon: Lexicon) -> list[str]:
        """Return the further names under which the terms are looked for, without authors' misspellings such as 徘骨."""
        known = (name for name in self.names if name in dishes_by_name(lexicon) or lexicon.synonyms_of(name))
        is_dish = has_han(self.text) and self.text in dishes_by_name(lexicon)  # 小米粥 is not looked for as 白粥.
        others = [*known, *(name for term in self.terms if not is_dish for name in _other_names(term))]
        return [name for name in dict.fromkeys(others) if name not in self.text]


def read_wanted(asked: str, catalogue: Catalogue, *, beside_needs: bool = False) -> Wanted:
    """Read a normalised text that holds no refusal. It has no terms if the text holds only stop words or emoji.

    What stands beside a need is often mere talk, so there only the names of foods and dishes are corrected or required.
    """
    if not asked:
        return Wanted()
    reader = _Reader(catalogue, beside_needs)
    text = asked if reader.in_titles(asked) else without_question(asked)
    runs = _RUN.findall(text)[:MOST_TERMS]
    for run in runs:
        reader.read(run, alone=len(runs) == 1)
    wanted = reader.wanted
    if text != asked and len(runs) == 1 and len(text) > SHORTEST_SLIP and text[0] in _INCIDENTAL:
        wanted.names.setdefault(text[1:], False)  # 怎么煮溏心蛋 asks for 溏心蛋
    if len(runs) > 1 and reader.in_titles(text):
        wanted.names[text] = True
    if beside_needs:
        wanted.terms = list(reader.without_talk(wanted.terms))
        wanted.names = {
            name: likeliest for name, likeliest in wanted.names.items() if wanted.terms and reader.in_titles(name)
        }
    wanted.terms = list(dict.fromkeys(wanted.terms))[:MOST_TERMS]
    return wanted


def _other_names(term: Term) -> tuple[str, ...]:
    return term.translations or ((term.food.name,) if term.food else ())


class _Reader:
    def __init__(self, catalogue: Catalogue, beside_needs: bool) -> None:
        self.catalogue, self.lexicon, self.beside_needs = catalogue, catalogue.lexicon, beside_needs
        self.speller = speller_of(catalogue)
        self.wanted = Wanted()

    def in_titles(self, text: str) -> bool:
        return len(self.catalogue.texts("title").rows(text)) > 0

    def without_talk(self, terms: list[Term]) -> Iterator[Term]:
        """Yield the terms that name a food or a dish, and as incidental ones the other words that titles use."""
        for term in terms:
            if term.food or term.translations or self._is_name(term.text):
                yield term._replace(incidental=False)
            elif term.text in _INCIDENTAL or (len(term.text) > 1 and self._titled(term.text)):
                yield term._replace(incidental=True)

    def _is_name(self, text: str) -> bool:
        is_dish = text in dishes_by_name(self.lexicon) or text.endswith(word_lists("refusals")["dish_endings"])
        return is_dish or bool((food := self.lexicon.names.get(text)) and food.edible)

    def read(self, run: str, *, alone: bool) -> None:
        if has_han(run):
            spellings = self._spellings_of(run)
            is_slip = len(run) >= SHORTEST_SLIP and self._is_name(spellings[0])
            self._add_chinese([run] if self.beside_needs and not is_slip else spellings, alone=alone)
        elif run[0].isalpha() and run.isascii():
            self._add_latin(run, alone=alone)
        else:
            self.wanted.terms.append(Term(run))

    # Chinese

    def _spellings_of(self, run: str) -> Spellings:
        """Return the run as it was probably meant, then other ways in which authors spell it."""
        if (self._is_label_or_synonym(run) and run not in self.lexicon.names) or not 2 <= len(
            run
        ) <= _LONGEST_CORRECTED:
            return [run]
        is_written, is_food = self.in_titles(run), run in self.lexicon.names
        if is_written and (is_food or len(run) < SHORTEST_SLIP):
            return [run]
        others = self.speller.same_sound(run)
        terms = list(self._split(run))
        makes_sense = all(term.food or term.incidental or self._is_word(term.text) for term in terms)
        stands = makes_sense and ([term.text for term in terms] == [run] or not any(map(self.in_titles, others)))
        if is_written or is_food or stands or run in dishes_by_name(self.lexicon):
            return [run, *others]
        if others:
            return others
        if (corrected := self.speller.corrected(run)) == run and len(run) >= SHORTEST_SLIP:
            self.wanted.near_names += self.speller.one_off(run)
        return [corrected]

    def _add_chinese(self, spellings: Spellings, *, alone: bool) -> None:
        run = spellings[0]
        synonyms = [word for word, weight in self.lexicon.synonyms_of(run).items() if has_han(word) and weight >= 1]
        is_one_word = run not in self.lexicon.names and (run in _LABELS or (bool(synonyms) and not alone))
        terms = [Term(run)] if is_one_word else list(self._split(run))
        self.wanted.terms += terms
        if alone:
            self.wanted.names = {name: name == run for name in (*spellings, *(synonyms if len(terms) > 1 else ()))}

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
        """Return a food's term, or its two parts where the searcher means a dish: 排骨汤 as a soup, not a stock."""
        first, last = (Term(part, self.lexicon.names.get(part)) for part in (name[:-1], name[-1]))
        if first.food and first.food.edible and first.food.role != "seasoning":
            is_dish = last.text in self.lexicon.short_names and food.role == "seasoning"
            is_product = food.role == "staple" and last.food is not None and last.food.edible
            if is_dish or (is_product and not self.catalogue.with_food(name).any()):
                return [first, last]
        return [Term(name, food if food.edible else None)]

    def _words(self, text: str, *, alone: bool) -> Iterator[Term]:
        """Cut a text into the longest words that titles use, which needs no segmenter in the web worker."""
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
        if not is_one_phrase and " " in run and len(spelled := self.speller.from_letters(run)) == 1:
            self._add_pinyin(spelled, alone=alone)
            return
        position = 0
        for _, start, end in matches:
            self._add_unknown_latin(run[position:start], alone=False)
            self.wanted.terms += self._translated(run[start:end], alone=is_one_phrase)
            position = end
        self._add_unknown_latin(run[position:], alone=alone and not matches)
        if alone and not self.wanted.names and self.in_titles(run):
            self.wanted.names[run] = True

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
        if len(words) > 1 and not self.beside_needs and not all(self._is_english(word) for word in words):
            spelled = self.speller.from_letters(" ".join(words))
            if spelled:
                self._add_pinyin(spelled, alone=alone)
                return
        for word in words:
            if word in self.lexicon.stop_words and not (alone and len(words) == 1):
                continue
            is_talk = self.beside_needs and len(word) < _SHORTEST_PINYIN_BESIDE_NEEDS
            spelled = [] if is_talk else self.speller.from_letters(word)
            if spelled and (not self._titled(word) or self._is_commoner(spelled, word)):
                self._add_pinyin(spelled, alone=alone and len(words) == 1)
            else:
                self.wanted.terms += self._corrected_english(word)

    def _corrected_english(self, word: str) -> list[Term]:
        known = (
            [] if self.in_titles(word) else [name for name in _english_of(self.lexicon).phrases if name[0] == word[0]]
        )
        close = get_close_matches(word, known, n=1, cutoff=_CLOSE_ENOUGH)
        return self._translated(close[0], alone=True) if close else [Term(word)]

    def _is_english(self, word: str) -> bool:
        return word in self.lexicon.stop_words or self._titled(word) > 0

    def _is_commoner(self, spelled: list[Spellings], word: str) -> bool:
        return len(spelled) == 1 and len(self.catalogue.texts("title").rows(spelled[0][0])) > self._titled(word)

    def _add_pinyin(self, spelled: list[Spellings], *, alone: bool) -> None:
        self._add_chinese(
            spelled[0] if len(spelled) == 1 else ["".join(stretch[0] for stretch in spelled)], alone=alone
        )


def _characters_in_words(mentions: list[Mention]) -> int:
    return sum(end - start for food, start, end in mentions if food.edible and end - start > 1)


@lru_cache(maxsize=1)
def _english_of(lexicon: Lexicon) -> Phrases:
    foods = [name for name, food in lexicon.names.items() if food.edible]
    words = {*foods, *(word for group, _ in lexicon.synonyms for word in group)}
    return Phrases(word for word in words if word.isascii())
