import gzip

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from common.messages import BadInputError
from recipes.dictionary import word_lists
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.importing import CILIN_WEIGHT, import_dictionary
from recipes.dictionary.word_lists import Kind
from recipes.models import Food
from recipes.revisions import revisions

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(tmp_path):
    def load(text, name="list.txt", kind=None):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        with translation.override("en"):
            return import_dictionary(tmp_path / name, kind)

    return load


@pytest.mark.parametrize(
    "text",
    [
        "锅气 3\n挂霜 120 v\n",
        "# 厨房里常用的一些词语\r\n锅气\r\n\r\n挂霜 v\r\n".encode("gb18030"),
        "鍋氣\t 9\n掛霜\t120\tV".encode("utf-16"),
        '我的词表\nword,freq,tag\n"锅气",3,\n"挂霜",120,v\n',
        "# 厨房用语\n锅气;3;n\n挂霜;v;120\n",
        gzip.compress("锅气 3\n挂霜 120 v\n".encode()),
    ],
)
def test_a_word_list_is_read_however_it_was_saved(load, text):
    report = load(text)
    assert (report.kind, report.added, report.refusals) == (Kind.WORDS, 2, [])
    assert [current_lexicon().words[word] for word in ("锅气", "挂霜")] == ["n", "v"]


def test_every_refused_line_is_named_and_the_rest_load(load):
    report = load(f"锅气 3\n\n挂霜 很多 v\n12345\n{'长' * 61} 3\n拉丝 4\n", kind=Kind.WORDS)
    assert [refusal.line for refusal in report.refusals] == [3, 4, 5]
    assert report.added == 2


def test_a_list_changes_a_tag_only_where_it_states_one_and_leaves_foods_alone(load):
    report = load("焯水 9\n勾芡 9 vn\n土豆 9 v\n")
    assert (report.added, report.changed, report.known) == (0, 1, 2)
    assert [current_lexicon().words.get(word) for word in ("焯水", "勾芡", "土豆")] == ["v", "vn", None]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", "锅气\n挂霜\n", Kind.WORDS),
        ("cn_stopwords.txt", "锅气\n挂霜\n", Kind.STOP_WORDS),
        ("a.txt", "停用词\n锅气\n挂霜\n", Kind.STOP_WORDS),
        ("a.txt", '的\n"\n锅气\n挂霜\n', Kind.STOP_WORDS),
    ],
)
def test_bare_words_are_stop_words_where_the_file_says_so(load, name, text, kind):
    assert load(text, name).kind is kind
    assert ("锅气" in current_lexicon().stop_words) == (kind is Kind.STOP_WORDS)


def test_synonyms_may_have_a_weight_and_hold_spaces(load):
    report = load("锅气 镬气\n镬气|wok hei|0.5\n孤单\n甲 乙 7\n")
    assert [refusal.line for refusal in report.refusals] == [3, 4]
    assert current_lexicon().synonyms_of("镬气") == {"锅气": 1, "wok hei": 0.5}


CILIN = """\
Fa01A01= 搅动 搅和 拌和
Fa01A02# 搅动 摇动
Fa01A03@ 颠勺
Bh07A14= 草莓 草果 地莓 洋莓
Bh07A15= 花生 长生果
"""


def test_cilin_gives_its_groups_of_equals_at_a_low_weight(load):
    report = load(CILIN.encode("gbk"))
    assert (report.kind, report.added, report.passed_over) == (Kind.CILIN, 3, 2)
    assert current_lexicon().synonyms_of("搅动") == {"搅和": CILIN_WEIGHT, "拌和": CILIN_WEIGHT}


def test_cilin_never_equates_two_foods_even_one_added_later(load):
    load(CILIN)
    assert current_lexicon().synonyms_of("草莓") == {}
    assert set(current_lexicon().synonyms_of("花生")) == {"长生果"}
    Food.objects.create(name="长生果")
    assert current_lexicon().synonyms_of("花生") == {}


@pytest.mark.parametrize("text", [CILIN, "锅气 3\n", "锅气 镬气\n", "name,parent\n龙肉,肉\n"])
def test_a_second_import_changes_nothing(load, text):
    added, before = load(text).added, revisions()
    again = load(text)
    assert (again.added, again.changed, again.known) == (0, 0, added)
    assert revisions() == before


def test_a_table_of_foods_may_be_in_chinese_and_name_a_parent_below(load):
    report = load(
        "我家的食材\n名称;别名;上级;含有;角色;易腐;备注\n龙腩;龙肚、龍腹;龙肉;;;是;好吃\n龙肉;;肉;花生|Soy;调料;\n"
    )
    assert (report.kind, report.added, report.refusals) == (Kind.FOODS, 2, [])
    lexicon = current_lexicon()
    belly = lexicon.food("龙腹")
    assert (belly.name, belly.perishable, lexicon.food("龙肉").role) == ("龙腩", True, "seasoning")
    assert lexicon.classes(belly.key) == {"meat", "peanut", "soy"}


def test_a_row_for_a_known_food_adds_to_it(load):
    assert load("name,names,may_contain\n耗油,蚝酱,fish\n").changed == 1
    sauce = current_lexicon().food("蚝酱")
    assert (sauce.name, sauce.role, sauce.contains) == ("蚝油", "seasoning", {"mollusc"})
    assert {"fish", "soy"} <= sauce.may_contain


def test_each_bad_row_of_foods_is_refused_with_its_cause(load):
    rows = [
        "甲,番茄,,",
        "乙,,没有的,",
        "丙,,,nuts",
        "肉,,五花肉,",
        ",丁,,",
        "戊,己,,,庚",
        "辛\0,,,",
        "壬,癸,,",
        "子,癸,,",
    ]
    report = load("\n".join(["name,names,parent,contains", *rows]))
    causes = ["番茄", "没有的", "nuts", "kind of itself", "blank", "more cells", "control", "壬"]
    assert [refusal.line for refusal in report.refusals] == [2, 3, 4, 5, 6, 7, 8, 10]
    assert all(cause in refusal.cause for cause, refusal in zip(causes, report.refusals, strict=True))
    assert report.added == 1


@pytest.mark.parametrize(
    ("text", "cause"), [("\n\n", "no words"), ("name,allergy\n龙肉,fish\n", "allergy"), ("甲\n" * 6, "limit of 5")]
)
def test_a_file_that_cannot_be_used_is_refused_whole(load, monkeypatch, text, cause):
    monkeypatch.setattr(word_lists, "MOST_LINES", 5)
    with pytest.raises(BadInputError, match=cause):
        load(text)


def test_the_command_reports_and_fails_only_where_nothing_loads(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    file = tmp_path / "words.txt"
    file.write_text("锅气 3\n12 3\n", encoding="utf-8")
    call_command("import_dictionary", file)
    output = capsys.readouterr()
    assert "1 added" in output.out
    assert output.err.startswith("words.txt:2:")
    with pytest.raises(CommandError, match="Nothing"):
        call_command("import_dictionary", file, "--kind", "cilin")
