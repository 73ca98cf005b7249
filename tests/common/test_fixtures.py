import re

from common import fixtures
from common.fixtures import any_of, word_lists


def test_a_word_list_is_a_string_of_words_or_an_array_of_phrases(tmp_path, monkeypatch):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/sample.toml").write_text('cuts = """\n丝 末\n片"""\nvague = ["to taste"]', encoding="utf-8")
    monkeypatch.setattr(fixtures, "FIXTURES_DIR", tmp_path)
    assert word_lists("sample") == {"cuts": ("丝", "末", "片"), "vague": ("to taste",)}


def test_any_of_prefers_the_longest_word_and_takes_words_literally():
    assert re.findall(any_of(["勺", "勺子", "c.c"]), "勺子 cxc c.c") == ["勺子", "c.c"]


def test_any_of_no_words_matches_nothing():
    assert re.search(any_of([]), "盐") is None
