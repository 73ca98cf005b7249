import pytest

from food.lexicon import Food, Lexicon

LEXICON = Lexicon(
    [
        Food("meat", "肉", contains=frozenset({"meat"}), may_contain=frozenset({"pork", "soy"}), colour="red"),
        Food("pork", "猪肉", ("肉丝",), ("pork",), "meat", contains=frozenset({"pork"})),
        Food("belly", "五花肉", parent="pork"),
        Food("beef", "牛肉", parent="meat"),
        Food("flour", "面粉", english=("all-purpose flour",)),
        Food("pepper", "胡椒", english=("pepper",)),
        Food("chilli", "辣椒", english=("red pepper",)),
        Food("berry", "浆果", english=("berry",)),
        Food("ham", "火腿", english=("ham",)),
        Food("surface", "上面", role="other"),
    ],
    synonyms=[(["焯水", "飛水"], 1.0), (["焯水", "飞水", "烫"], 0.5)],
)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("五花肉和豬肉", [("belly", 0, 3), ("pork", 4, 6)]),
        ("Berries, all purpose flour", [("berry", 0, 7), ("flour", 9, 26)]),
        ("graham hammer", []),
        ("powdered pepper", [("pepper", 9, 15)]),
        ("加ham炒", [("ham", 1, 4)]),
        ("撒上面粉", [("flour", 2, 4)]),
        ("撒在上面", [("surface", 2, 4)]),
    ],
)
def test_foods_are_found_by_longest_match_and_as_whole_words(text, found):
    assert [(food.key, start, end) for food, start, end in LEXICON.find(text)] == found


def test_the_hierarchy_runs_both_ways():
    assert LEXICON.ancestors("belly") == ("pork", "meat")
    assert set(LEXICON.descendants("meat")) == {"pork", "belly", "beef"}
    assert LEXICON.classes("belly") == {"meat", "pork"}
    assert LEXICON.colour("belly") == "red"


def test_a_doubt_that_a_sibling_explains_is_not_inherited():
    assert LEXICON.doubtful_classes("meat") == {"pork", "soy"}
    assert LEXICON.doubtful_classes("beef") == {"soy"}


def test_parents_in_a_circle_do_no_harm():
    assert Lexicon([Food("a", "甲", parent="b"), Food("b", "乙", parent="a")]).ancestors("a") == ("b",)


def test_a_main_name_beats_another_foods_other_name():
    lexicon = Lexicon([Food("yam", "山药"), Food("sweet-potato", "红薯", ("山药",))])
    assert lexicon.food(" 山藥 ").key == "yam"


def test_a_synonym_has_its_highest_weight():
    assert LEXICON.synonyms_of("焯水") == {"飞水": 1.0, "烫": 0.5}
