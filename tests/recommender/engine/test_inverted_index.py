import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine.inverted_index import Counts, InvertedIndex, positions
from recommender.engine.ranking import best_rows
from recommender.engine.texts import Texts

terms = st.text("葱姜a", min_size=1, max_size=3)
rows_of_terms = st.lists(st.lists(terms, max_size=4), max_size=5)
texts = st.lists(st.text("红烧肉a\n🍓", max_size=5), max_size=5)


@given(rows_of_terms, rows_of_terms, terms)
def test_stacked_indexes_answer_as_sets_do(first, second, term):
    rows = first + second
    bags = InvertedIndex.of(Counts.stack([Counts.of(first), Counts.of(second)]))
    assert [bags.terms_of(row) for row in range(len(rows))] == [sorted(set(row)) for row in rows]
    assert bags.rows_of([term])[0].tolist() == [number for number, row in enumerate(rows) if term in row]


def test_repeats_are_counted():
    counts = Counts.of([["葱", "姜", "葱"], []])
    assert counts.vocabulary.tolist() == ["姜", "葱"]
    assert counts.matrix.toarray().tolist() == [[1, 2], [0, 0]]


def test_a_longer_term_is_not_found_by_its_beginning():
    assert positions(np.array(["花椒", "豆腐"]), ["豆腐乳", "豆腐", "豆腐\0", "鱼"]).tolist() == [-1, 1, -1, -1]


@given(texts, texts, st.text("红烧肉a🍓", min_size=1, max_size=2))
def test_texts_are_searched_as_python_searches_them(first, second, part):
    rows, stored = first + second, Texts.stack([Texts.of(first), Texts.of(second)])

    def where(test):
        return [number for number, text in enumerate(rows) if test(text)]

    assert [stored[row] for row in range(len(rows))] == rows
    assert stored.find(part).tolist() == where(lambda text: part in text)
    assert stored.find(part, start=True).tolist() == where(lambda text: text.startswith(part))
    assert stored.find(part, end=True).tolist() == where(lambda text: text.endswith(part))
    assert stored.find(part, start=True, end=True).tolist() == where(lambda text: text == part)


@given(st.lists(st.tuples(st.integers(-3, 3), st.booleans()), min_size=1), st.integers(0, 6))
def test_the_best_rows_are_those_of_a_full_sort(rows, count):
    scores, mask = map(np.array, zip(*rows, strict=True))
    expected = sorted((row for row in range(len(rows)) if mask[row]), key=lambda row: -scores[row])[:count]
    assert best_rows(scores, mask, count).tolist() == expected


@pytest.mark.parametrize("size", [3, 70_000])
def test_rows_come_back_wide_however_they_are_stored(size):
    index = InvertedIndex.of(Counts.of([[]] * (size - 1) + [["盐"]]))
    assert (index.rows_of(["盐"])[0] + 100_000).tolist() == [size - 1 + 100_000]


def test_terms_that_are_too_long_are_not_counted():
    counts = Counts.of([["bb", "long", "a", "bb"], ["long"]], longest=2)
    assert (counts.vocabulary.tolist(), counts.matrix.toarray().tolist()) == (["a", "bb"], [[1, 2], [0, 0]])
