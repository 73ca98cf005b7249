import gzip
import io
import tarfile
import zipfile

import pytest

from common.messages import BadInputError
from recipes.formats import archives
from recipes.formats.files import read_bytes
from tests.file_fixtures import zipped

RICE = [{"title": "饭"}]


@pytest.mark.parametrize("name", ["../a.jsonl", "a/../../a.jsonl", "/a.jsonl", "..\\a.jsonl", "C:\\a.jsonl"])
def test_an_entry_that_points_outside_is_refused_and_the_rest_load(read, name):
    result = read("a.zip", zipped({name: [{"title": "粥"}], "b.jsonl": RICE}))
    assert [record.title for record in result.records] == ["饭"]
    assert result.refusals == [f"a.zip/{name}: The entry is a link, or points outside its archive."]


def test_links_are_followed_neither_in_a_tar_nor_in_a_folder(read, write, tmp_path):
    outside = write("outside.jsonl", RICE)
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        link = tarfile.TarInfo("a.jsonl")
        link.type, link.linkname = tarfile.SYMTYPE, str(outside)
        archive.addfile(link)
    (tmp_path / "a.jsonl").symlink_to(outside)
    (tmp_path / "folder").symlink_to(outside.parent)
    assert read("a.tar", stream.getvalue()).records == read(tmp_path).records == []


@pytest.mark.parametrize(
    ("limit", "entries", "refusal"),
    [
        ("ARCHIVE_ENTRIES", {"a.jsonl": RICE, "b.jsonl": RICE}, "more than the limit of 1 entries"),
        ("UNPACKED_MEGABYTES", {"a.jsonl": b" " * 2**21}, "unpacks to more than the limit of 1 MB"),
        ("FILE_MEGABYTES", {"a.jsonl": b" " * 2**21}, "larger than the limit of 1 MB"),
    ],
)
def test_past_a_limit_the_refusal_names_it(read, monkeypatch, limit, entries, refusal):
    monkeypatch.setattr(archives, limit, 1)
    assert refusal in read("a.zip", zipped(entries)).refusals[0]


def test_a_gzip_bomb_is_refused(write):
    with pytest.raises(BadInputError, match="limit of 1 MB"):
        read_bytes(write("a.gz", gzip.compress(b" " * 2**21)), megabytes=1)


def test_archives_nest_three_deep(read):
    third = zipped({"b.zip": zipped({"c.zip": zipped({"d.jsonl": RICE})})})
    assert read("a.zip", third).found[0].place == "a.zip/b.zip/c.zip/d.jsonl:1"
    assert "deeper than the limit of 3" in read("z.zip", zipped({"a.zip": third})).refusals[0]


def test_names_from_a_chinese_windows(read):
    name = "家常菜谱/红烧肉.cook".encode("gbk")
    blank = "x" * len(name)
    assert read("a.zip", zipped({blank: "炖@肉"}).replace(blank.encode(), name)).records[0].title == "红烧肉"


@pytest.mark.parametrize("name", ["a.zip", "a.jsonl.gz", "a.tgz"])
def test_a_file_cut_short_is_refused(read, name):
    content = zipped({"a.jsonl": RICE * 50}) if name == "a.zip" else gzip.compress(b'{"title": "a"}\n' * 50)
    assert "damaged or cut short" in read(name, content[:-12]).refusals[0]


def test_a_folder_names_what_it_passes_over(read):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name in ("a.docx", "a.jpg", ".DS_Store"):
            archive.writestr(name, "x")
    result = read("a.zip", stream.getvalue())
    assert result.remarks == ["a.zip/a.docx: Passed over: not a file that holds recipes."]
    assert result.refusals == ["a.zip: No recipe was found in it."]
