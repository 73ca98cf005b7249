import jieba
import jieba.posseg
import pytest
from hypothesis import given
from hypothesis import strategies as st

from food.lexicon import Food, Lexicon
from food.lines.units import UNITS
from food.segment import Segmenter, Verdict
from food.text.normalise import has_han, normalise
from recipes.dictionary.shipped import shipped_lexicon

NOUNS, CONTENT = ("n",), ("n", "v", "a")


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter(shipped_lexicon())


def words(segmenter, text, classes=NOUNS):
    return " ".join(segmenter.words(text, classes))


def test_without_site_words_it_agrees_with_jieba(tmp_path):
    reference = jieba.Tokenizer()
    reference.tmp_dir = tmp_path
    text = "猪肉洗净切成小块，冷水下锅煮开后撇去浮沫。锅中放入冰糖，小火炒至融化，倒入肉块翻炒均匀，最后大火收汁即可。"
    expected = [tuple(pair) for pair in jieba.posseg.POSTokenizer(reference).cut(text, HMM=False)]
    ours = [(word, tag) for word, tag, _ in Segmenter(Lexicon()).explain(text, CONTENT)]
    assert [word for word, _ in ours] == [word for word, _ in expected]
    assert {pair for pair in ours if has_han(pair[0]) and pair[0] not in UNITS} <= set(expected)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("花椒粉少许，菱粉适量，郫县豆瓣酱2汤匙", "花椒粉 菱粉 郫县豆瓣酱"),
        ("生抽2.5勺 八角两个 香叶", "生抽 八角 香叶"),
        ("蔥薑蒜", "葱 姜 蒜"),
        ("撒上面粉", "面粉"),
        ("加盐和葱条", "盐 葱"),
        ("2 cups Olive Oil and 500g tomatoes", "olive oil tomatoes"),
    ],
)
def test_foods_stay_whole_and_amounts_go(segmenter, text, kept):
    assert words(segmenter, text) == kept


def test_each_attribute_keeps_its_own_word_classes(segmenter):
    assert words(segmenter, "翻炒豆腐", NOUNS) == "豆腐"
    assert words(segmenter, "翻炒豆腐", CONTENT) == "翻炒 豆腐"


def test_site_words_win_by_longest_match_and_keep_their_tags():
    segmenter = Segmenter(Lexicon([Food("rice", "米")], words={"外婆": "n", "外婆家的": "nz", "好": "n"}))
    kept = [(word.word, word.tag) for word in segmenter.explain("外婆家的米好，厚一厘米", NOUNS) if word.kept]
    assert kept == [("外婆家的", "nz"), ("米", "n"), ("好", "n")]


def test_a_synonym_stays_whole_but_takes_nothing_from_a_food():
    synonyms = [(["宫爆", "宫保"], 1.0), (["炒香", "爆香"], 1.0), (["炒香菇", "fried mushrooms"], 1.0)]
    segmenter = Segmenter(Lexicon([Food("shiitake", "香菇")], synonyms=synonyms))
    assert words(segmenter, "宫爆，炒香菇", CONTENT) == "宫爆 炒 香菇"


def test_a_stop_word_of_several_words_goes_whole():
    assert words(Segmenter(Lexicon(stop_words=["个人口味"])), "个人口味豆腐") == "豆腐"


def test_explaining_gives_each_word_as_typed_with_its_reason():
    segmenter = Segmenter(Lexicon([Food("scallion", "葱花")], words={"炝锅": "v"}, stop_words=["的"]))
    assert [(word, verdict) for word, _, verdict in segmenter.explain("熗鍋的蔥花3克，Wok 很快", ("n", "v"))] == [
        ("熗鍋", Verdict.SITE_WORD),
        ("的", Verdict.STOP_WORD),
        ("蔥花", Verdict.FOOD),
        ("3", Verdict.AMOUNT),
        ("克", Verdict.AMOUNT),
        ("，", Verdict.PUNCTUATION),
        ("Wok", Verdict.LATIN),
        ("很快", Verdict.OTHER_CLASS),
    ]


@given(st.text(st.sampled_from("加盐姜丝五花肉的上面粉炒 ab1.，\n\r\x00😋½") | st.characters(), max_size=40))
def test_explaining_loses_nothing_and_agrees_with_the_kept_words(segmenter, text):
    explained = segmenter.explain(text, CONTENT)
    assert "".join(normalise("".join(word.word for word in explained)).split()) == "".join(normalise(text).split())
    assert [normalise(word.word) for word in explained if word.kept] == segmenter.words(text, CONTENT)
