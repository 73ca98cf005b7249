import errno
import shutil

import numpy as np
import pytest

from recommender.index.store import Store

LARGE = np.arange(100_000)


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "store")
    store.publish({"large": LARGE, "words": np.array(["葱"])}, {"version": 1})
    return store


def test_an_empty_store_has_nothing(tmp_path):
    assert Store(tmp_path / "none").load() is None


def test_a_loaded_generation_outlives_its_replacement(store):
    old = store.load()
    name = store.publish({"large": LARGE + 1}, {"version": 2})
    assert [folder.name for folder in store.folder.glob("generation-*")] == [name]
    assert (store.load().facts, store.load()["large"][-1]) == ({"version": 2}, 100_000)
    assert (old["words"].tolist(), old["large"][-1]) == (["葱"], 99_999)


@pytest.mark.parametrize("file", ["*/arrays.npy", "*/manifest.json", "current"])
@pytest.mark.parametrize("share", [0, 0.5, None])
def test_a_truncated_or_missing_file_voids_the_generation(store, file, share):
    (path,) = store.folder.glob(file)
    if share is None:
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    assert store.load() is None


def test_verifying_finds_a_changed_byte(store):
    (path,) = store.folder.glob("*/arrays.npy")
    path.write_bytes(path.read_bytes()[:-1] + b"\1")
    assert store.load(verify=True) is None


def test_a_full_disk_leaves_the_old_generation_and_no_litter(store, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        store.publish({"large": LARGE}, {"version": 2})
    assert store.load(verify=True).facts == {"version": 1}
    assert len(list(store.folder.glob("generation-*"))) == 1


def test_what_a_killed_writer_left_is_cleared(store):
    shutil.copytree(store.folder / store.current_name(), store.folder / "generation-half")
    store.publish({}, {})
    assert not (store.folder / "generation-half").exists()


def test_objects_are_not_pickled(store):
    with pytest.raises(TypeError, match="objects"):
        store.publish({"objects": np.array([{}])}, {})
