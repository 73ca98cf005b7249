import gzip
from datetime import date
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from common.dates import day_of
from common.messages import BadInputError
from recommender.ratings_file import read_ratings


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "history.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_ratings(path)

    return read


def dates_in(read, *cells):
    file = read("user,recipe,date\n" + "".join(f'a,b,"{cell}"\n' for cell in cells))
    assert not file.problems
    return [day_of(day) for day in file.days]


@pytest.mark.parametrize(
    "content",
    [
        "user,recipe,rating,date\n小王,tofu,4.5,1970-01-11\n007,fish,,\n",
        gzip.compress("user,recipe,rating,date\n小王,tofu,4.5,1970-01-11\n007,fish\n".encode()),
        "Our ratings\r\n\r\nDate;Stars (1-5);Recipe ID;User_Name\r\n11 Jan 1970;4,5;tofu;小王\r\n;N/A;fish;007\r\n",
        "用户\t菜谱\t评分\t日期\n小王\ttofu\t４.５分\t1970年1月11日\n007\tfish\t\t\n".encode("gb18030"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    file = read(content)
    assert (file.users.tolist(), file.recipes.tolist(), file.problems) == (["小王", "007"], ["tofu", "fish"], [])
    np.testing.assert_equal([file.ratings, file.days], [[4.5, np.nan], [10, np.nan]])


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-25", "2024/3/25", "2024.3.25", "2024年3月25日", "20240325", "2024-03-25T23:30:00+08:00"),
        *("25/03/2024", "3/25/24", "25.3.2024 18:00", "3/25/2024 6:00 PM", "25-Mar-24", "Monday, March 25th, 2024"),
        *("1711368000", "1711368000000", "45376"),
    ],
)
def test_dates_are_read_in_their_common_spellings(read, cell):
    assert dates_in(read, cell) == [date(2024, 3, 25)]


def test_the_column_shows_whether_day_or_month_comes_first(read):
    assert dates_in(read, "01/02/2024", "13/02/2024")[0] == date(2024, 2, 1)
    assert dates_in(read, "01/02/2024", "02/13/2024")[0] == date(2024, 1, 2)


@pytest.mark.parametrize("others", [["02/02/2024"], ["13/02/2024", "02/13/2024"]])
def test_a_date_that_could_be_either_stops_the_file(read, others):
    with pytest.raises(BadInputError, match="Line 2: in “01/02/2024”"):
        dates_in(read, "01/02/2024", *others)


def test_each_bad_row_is_named_and_the_rest_are_read(read):
    rows = [
        "a,b,good,",
        "a,b,5,2024-02-30",
        ",b,5,",
        "a,b,4,5,,2024-01-01",
        f"{'x' * 201},b,5,",
        "a,b,1e999,",
        "a,c,3,",
    ]
    file = read("\n".join(["user,recipe,rating,date,mood", *rows]))
    assert (file.recipes.tolist(), file.lines.tolist()) == (["c"], [8])
    assert sorted(str(problem)[:7] for problem in file.problems) == [*(f"Line {n}:" for n in range(2, 8)), "The col"]


@pytest.mark.parametrize("content", ["", "1,2,5\n", "user,rating\na,5\n"])
def test_a_file_without_the_header_says_what_it_needs(read, content):
    with pytest.raises(BadInputError, match="header row: user, recipe"):
        read(content)


@pytest.mark.parametrize(
    "cell", ["1711297800", "1711297800000", "2024-03-24T16:30:00Z", "2024-03-24 16:30:00 UTC", "2024-03-25 00:30"]
)
def test_a_moment_just_after_midnight_falls_on_the_sites_own_day(tmp_path, cell):
    (path := tmp_path / "history.csv").write_text(f"user,recipe,date\na,b,{cell}\n")
    assert day_of(read_ratings(path, ZoneInfo("Asia/Shanghai")).days[0]) == date(2024, 3, 25)
