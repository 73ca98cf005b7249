"""The index goes stale by itself when the data that recipes are read with changes."""

import shutil

import pytest

from recommender import fingerprint
from recommender.index.build import rebuild
from recommender.index.status import published_metadata


@pytest.fixture
def fixtures(tmp_path, monkeypatch):
    copy = shutil.copytree(fingerprint.FIXTURES_DIR / "words", tmp_path / "fixtures")
    monkeypatch.setattr(fingerprint, "FIXTURES_DIR", copy)
    fingerprint.index_fingerprint.cache_clear()
    yield copy
    fingerprint.index_fingerprint.cache_clear()


def test_a_changed_word_list_makes_the_index_stale(db, fixtures):
    rebuild()
    fingerprint.index_fingerprint.cache_clear()
    assert published_metadata()
    (fixtures / "families.toml").write_text('too_general = "meat"')
    fingerprint.index_fingerprint.cache_clear()
    assert published_metadata() is None
