import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from food.lexicon import Food, Lexicon
from recommender.engine.content import PARTS, ContentFitter
from recommender.engine.inverted_index import Counts
from recommender.engine.signals import SOURCES, Features, characters, key_words, lineage, meanings
from recommender.engine.tfidf import Bounds

FOODS = [
    Food("pork", "猪肉"),
    Food("belly", "五花肉", parent="pork"),
    Food("tomato", "西红柿", names=("番茄",), aisle="vegetables"),
    Food("salt", "盐", role="seasoning"),
]
LEXICON = Lexicon(
    FOODS, stop_words=["粉", "弄"], synonyms=[(["焯", "汆", "弄"], 1.0), (["飞水", "焯"], 1.0), (["炖", "煨"], 0.5)]
)
EVERY_PART = dict.fromkeys(PARTS, 1.0)


def features(recipes, sources=SOURCES):
    words = {name: Counts.of(recipe.get(name, "").split() for recipe in recipes) for name in sources}
    return Features(words, LEXICON)


def scores_of_first(recipes, weights):
    model, vectors = ContentFitter(features(recipes), Bounds()).finish()
    return vectors.scores(model.query([vectors[0]], [1], weights))


@pytest.fixture(scope="module")
def many():
    draw, words = random.Random(0), [f"w{number}" for number in range(150)]
    odds = [1 / (rank + 1) for rank in range(150)]
    lengths = {"title": 3, "ingredients": 6, "steps": 20}
    return [{name: " ".join(draw.choices(words, odds, k=k)) for name, k in lengths.items()} for _ in range(60)]


def test_with_the_extras_at_zero_the_textbook_method_remains(many):
    weights, expected = {"title": 2, "ingredients": 1, "steps": 1}, 0
    for name, weight in weights.items():
        tfidf = TfidfVectorizer(analyzer=str.split, min_df=2, max_df=0.7, sublinear_tf=True)
        matrix = tfidf.fit_transform(recipe[name] for recipe in many).toarray()
        expected += weight / 4 * matrix @ matrix[0]
    assert scores_of_first(many, weights) == pytest.approx(expected, abs=1e-4)


def test_shares_add_up_to_the_score(many):
    model, vectors = ContentFitter(features(many), Bounds()).finish()
    query = model.query([vectors[0]], [1], EVERY_PART)
    shares = [model.shares(query, vectors[row]) for row in range(len(many))]
    assert [sum(parts.values()) for parts in shares] == pytest.approx(vectors.scores(query), abs=1e-6)
    assert shares[0]["kind"] > 0 > shares[0]["crowding"]


def test_a_recipe_added_later_gets_the_vector_it_would_have_had(many):
    model, vectors = ContentFitter(features(many), Bounds()).finish()
    query = model.query([vectors[0]], [1], EVERY_PART)
    assert model.vectors(features(many[7:9])).scores(query) == pytest.approx(vectors.scores(query)[7:9], abs=1e-6)


def test_fitting_in_parts_gives_the_same_vectors(many):
    recipes = [recipe | {"flavour": f"f{number % 4}"} for number, recipe in enumerate(many)]
    fitter = ContentFitter(features(recipes, set(SOURCES) - {"flavour"}), Bounds())
    fitter.add(features(recipes, ["flavour"]))
    model, vectors = fitter.finish()
    scores = vectors.scores(model.query([vectors[0]], [1], EVERY_PART))
    assert scores.tolist() == scores_of_first(recipes, EVERY_PART).tolist()


def test_a_profile_is_the_sum_of_its_recipes(many):
    model, vectors = ContentFitter(features(many), Bounds()).finish()
    weights = {"title": 1, "steps": 1}
    liked, disliked = (vectors.scores(model.query([vectors[row]], [1], weights)) for row in (0, 1))
    both = vectors.scores(model.query([vectors[0], vectors[1]], [2, -1], weights))
    assert both == pytest.approx(2 * liked - disliked, abs=1e-6)


def test_the_kind_of_dish_is_learnt_from_titles():
    """Bodies with no word in common come near when they go by one title."""
    recipes = [{"title": f"dish{n % 10}", "steps": f"way{n % 20}"} for n in range(2000)]
    assert set(np.argsort(-scores_of_first(recipes, {"kind": 1})[:20])[:2]) == {0, 10}


def test_a_catalogue_of_three_keeps_its_terms():
    recipes = [{"title": "番茄 炒 蛋"}, {"title": "西红柿 炒 蛋"}, {"title": "炒 饭"}]
    itself, same, other = scores_of_first(recipes, {"title": 1})
    assert same == itself == pytest.approx(1, abs=1e-4)
    assert other == pytest.approx(1 / np.hypot(1, 1 + np.log(2)) / np.sqrt(1 + 2 * (1 + np.log(4 / 3)) ** 2), abs=1e-4)


@pytest.mark.parametrize("recipes", [[{}], [{"title": "粥"}, {}]])
def test_nothing_to_compare_and_no_weights_give_zero(recipes):
    assert scores_of_first(recipes, EVERY_PART)[-1] == 0
    assert not scores_of_first(recipes, {}).any()


@pytest.mark.parametrize("part", ["steps", "key-words", "kind"])
def test_synonyms_count_in_the_extras_too(part):
    itself, synonym, *_ = scores_of_first([{"steps": "焯"}, {"steps": "汆"}, {"steps": "炸"}], {part: 1})
    assert synonym == pytest.approx(itself)


def test_what_a_word_stands_for():
    assert meanings("番茄", LEXICON) == {"西红柿": 1}
    assert meanings("炖", LEXICON) == {"炖": 1, "~炖/煨": 0.5}
    assert meanings("焯", LEXICON) == meanings("汆", LEXICON) == meanings("飞水", LEXICON) == {"汆": 1}
    assert key_words("番茄", LEXICON) == key_words("西红柿", LEXICON)
    assert set(characters("花椒粉", LEXICON)) == {"花", "椒", "花椒", "椒粉"}
    assert "粉" not in key_words("花椒粉", LEXICON)
    assert lineage("五花肉", LEXICON) == {"belly": 1, "pork": 0.5}
    assert lineage("盐", LEXICON) == {"salt": 0.3}
