"""Score every row of the catalogue against a query.

A row's *answer* to one term, from 0 to 1, says where and in what form the row has it. The row's score is the weighted
mean of its answers, plus bonuses for a fitting title.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from browse.search.terms import Term, Wanted
from food.lexicon import Food
from food.text.normalise import has_han
from recommender.index.appeal import appeal
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue

# These are the answers to one term. Only the order matters: anything in the title beats anything in the body.
AS_TYPED = 1.0
SYNONYM = 0.97
MAIN_NAME = 0.93  # The title has the food's main name: 土豆 for the query 马铃薯.
OTHER_NAME = 0.85
KIND_OF_IT = 0.75  # The title has a kind of the food: 排骨 for the query 猪肉.
GENERAL_NAME = 0.7  # The title has 蛋 and the ingredients have 鸡蛋, for the query 鸡蛋.
IN_TITLE = 0.6  # This is the weakest match in a title, such as 鸡腿 within the other food 鸡腿菇.
LABEL = 0.5
LISTED = 0.4
STRAY_CHARACTER = 0.3  # The title has the character but not the food, as with 鱼 in 鱼香肉丝.
DESCRIBED = 0.25
IN_STEPS = 0.15

# A food weighs more than another word, because 红烧排骨 is nearer to 糖醋排骨 than to 红烧鱼.
FOOD_WEIGHT, WORD_WEIGHT, INCIDENTAL_WEIGHT = 1.0, 0.75, 0.375
# These bonuses are added to the mean of the answers.
NAME_BONUS = {True: 0.6, False: 0.5}  # The title holds the whole query, in its likeliest spelling (True) or another.
HEAD_BONUS = 0.08  # The title ends in the last term, which says what the dish is: for 茶, 奶茶 beats 茶叶蛋.
SHORT_TITLE_BONUS = 0.2  # A title gets all of this if it is no longer than the query.
APPEAL_BONUS = 0.03

_LABEL_FIELDS = ("category", "cuisine", "flavour", "technique", "tags")
_MOST_SYNONYMS = 8


class Matches(NamedTuple):
    scores: np.ndarray
    whole: np.ndarray  # This masks the rows that answer the whole query.
    partial: np.ndarray  # This masks the rows that answer at least half of it.


def match(wanted: Wanted, catalogue: Catalogue) -> Matches:
    """Score all rows against what a query wants. Its refusals are applied by `find_recipes`."""
    if not wanted.terms:
        return Matches(tie_breaker(catalogue), catalogue.live, catalogue.live)
    answers = np.array([_answers(term, catalogue) for term in wanted.terms])
    weights = np.array([_weight(term) for term in wanted.terms], np.float32)
    scores = weights @ answers / weights.sum()
    titled, named = (answers >= IN_TITLE).all(axis=0), np.zeros(catalogue.size, bool)
    for rows, score in _named_rows(wanted, catalogue):
        scores[rows], named[rows] = np.maximum(scores[rows], score), True
    scores += tie_breaker(catalogue) + (titled | named) * _title_fit(wanted, catalogue)

    whole, partial = _coverage(wanted, answers)
    if not (titled | named).any():
        near = np.any([np.zeros_like(whole), *map(catalogue.texts("title").holding, wanted.near_names)], axis=0)
        if near.any():
            return Matches(scores + near, np.zeros_like(whole), whole | near)
        if len(wanted.terms) > 1 and not (whole & (answers >= LISTED)[_needed(wanted)].all(axis=0)).any():
            whole, partial = np.zeros_like(whole), whole | partial  # A word in the steps proves too little.
    return Matches(scores, whole | named, partial)


def _needed(wanted: Wanted) -> np.ndarray:
    """Return a mask of the terms that a whole match must have: those that are not incidental, or else all."""
    needed = np.array([not term.incidental for term in wanted.terms])
    return needed if needed.any() else ~needed


def _coverage(wanted: Wanted, answers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a mask of the rows that answer every needed term, and one of those that answer half of the query.

    The half is counted in characters. An English word counts as two, and a word that no dish has counts as none.
    """
    needed, texts = _needed(wanted), [term.spellings[0] for term in wanted.terms]
    lengths = np.array([len(text) if has_han(text) else 2 for text in texts], np.float32)
    lengths *= needed & answers.any(axis=1)
    return (answers[needed] > 0).all(axis=0), lengths @ (answers >= LISTED) >= max(2, lengths.sum() / 2)


@per_catalogue
def tie_breaker(catalogue: Catalogue) -> np.ndarray:
    """Return the small score that decides between equal matches. It lies between 0 and APPEAL_BONUS."""
    return np.float32(APPEAL_BONUS) / (1 + np.exp(-2 * appeal(catalogue)))


def _weight(term: Term) -> float:
    return FOOD_WEIGHT if term.food else INCIDENTAL_WEIGHT if term.incidental else WORD_WEIGHT


def _named_rows(wanted: Wanted, catalogue: Catalogue) -> Iterator[tuple[np.ndarray, float]]:
    """Yield the rows whose title holds the whole query, and their score. One term as typed is left to `_answers`."""
    for name, likeliest in wanted.names.items():
        if len(wanted.terms) > 1:
            yield catalogue.texts("title").rows(name), AS_TYPED + NAME_BONUS[likeliest]
        elif not likeliest and len(name) > 1:
            yield catalogue.texts("title").rows(name), SYNONYM


def _title_fit(wanted: Wanted, catalogue: Catalogue) -> np.ndarray:
    titles = catalogue.texts("title")
    asked = max(2, sum(len(term.spellings[0]) for term in wanted.terms))
    fit = SHORT_TITLE_BONUS * asked / np.maximum(titles.lengths, asked, dtype=np.float32)
    fit[np.concatenate([titles.rows(text, end=True) for text in wanted.terms[-1].spellings])] += HEAD_BONUS
    return fit


def _answers(term: Term, catalogue: Catalogue) -> np.ndarray:
    """Return each row's best answer to a term, in any of its spellings or synonyms."""
    if term.food:
        answers = _food_answers(term, term.food, catalogue)
    else:
        answers = np.max([_word_answers(text, catalogue) for text in term.spellings], axis=0)
    synonyms = catalogue.lexicon.synonyms_of(term.text)
    for synonym in sorted(filter(has_han, synonyms), key=lambda word: -synonyms[word])[:_MOST_SYNONYMS]:
        share = np.float32(min(synonyms[synonym], 1) * SYNONYM)
        np.maximum(answers, share * _word_answers(synonym, catalogue, titles_only=term.incidental), out=answers)
    return answers


def _word_answers(word: str, catalogue: Catalogue, *, titles_only: bool = False) -> np.ndarray:
    """Return each row's answer to a word that is no food, by the best field that holds it."""
    answers = np.zeros(catalogue.size, np.float32)
    if not titles_only:
        for name, answer in (("steps", IN_STEPS), ("description", DESCRIBED), ("ingredients", LISTED)):
            answers[catalogue.terms(f"{name}-words").rows(word)] = answer
        answers[catalogue.terms("unrecognised").rows(word)] = LISTED
        for name in (*_LABEL_FIELDS, "tags-words"):
            answers[catalogue.terms(name).rows(word)] = LABEL
    if has_han(word):
        answers[catalogue.texts("title").rows(word)] = AS_TYPED
    else:  # A match inside an English word counts less ("ham" in "graham"), but the word may be half typed.
        titles = catalogue.texts("title")
        answers[titles.rows(word)] = STRAY_CHARACTER if len(word) < 5 and word.isalpha() else IN_TITLE
        answers[titles.rows(word) if " " in word else catalogue.terms("title-words").rows(word)] = AS_TYPED
    return answers


def _food_answers(term: Term, food: Food, catalogue: Catalogue) -> np.ndarray:
    """Return each row's answer to a food, which any name or kind of that food can give."""
    lexicon, titles, named = catalogue.lexicon, catalogue.texts("title"), catalogue.terms("named")
    kinds = [food.key, *lexicon.descendants(food.key)]
    listed, in_title = catalogue.terms("listed").any_of(kinds), named.any_of(kinds)
    answers = np.zeros(catalogue.size, np.float32)
    answers[catalogue.terms("mentioned").any_of(kinds)] = IN_STEPS
    answers[listed] = LISTED
    if not food.distinct and food.role != "seasoning":
        answers[listed & named.any_of(lexicon.ancestors(food.key))] = GENERAL_NAME
    answers[in_title] = KIND_OF_IT
    answers[named.rows(food.key)] = OTHER_NAME
    if term.text != food.name:
        written = titles.rows(food.name)
        answers[written[in_title[written]]] = MAIN_NAME
    for text in term.spellings:
        written = titles.rows(text)
        is_word = len(text) > 1 and has_han(text)
        answers[written] = np.maximum(answers[written], IN_TITLE if is_word else STRAY_CHARACTER)
        answers[written[in_title[written]]] = AS_TYPED
        if has_han(text):
            answers[titles.rows(text, end=True)] = AS_TYPED
    return answers
