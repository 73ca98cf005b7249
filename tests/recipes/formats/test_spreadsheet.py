import csv
import datetime
import gzip
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipes.formats.record import Record

ROWS = [
    ["菜名", "主料", "辅料", "做法", "时间"],
    ["番茄炒蛋", "番茄 2个、鸡蛋 3个", "盐 2克", "1. 鸡蛋炒熟，盛出\n2. 番茄炒软，倒回鸡蛋", "1小时30分钟"],
    ["拍黄瓜", "黄瓜 1根", "蒜 3瓣；醋 1勺（陈醋、米醋都行）", "", "5"],
]
RECORDS = [
    Record(
        title="番茄炒蛋",
        ingredients=["番茄 2个", "鸡蛋 3个", "盐 2克"],
        steps=["鸡蛋炒熟，盛出", "番茄炒软，倒回鸡蛋"],
        minutes=90,
    ),
    Record(title="拍黄瓜", ingredients=["黄瓜 1根", "蒜 3瓣", "醋 1勺（陈醋、米醋都行）"], minutes=5),
]


def table(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gbk"]),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    above=st.sampled_from([[], [["我家的菜谱"]], [["菜谱", ""], [], ["整理于 2024 年, 春"]]]),
    order=st.permutations(range(5)).filter(lambda order: order.index(1) < order.index(2)),
    gap=st.sampled_from([[], [[]], [[""] * 5]]),
    name=st.sampled_from(["a.csv", "A.TSV", "a.txt", "a.xls"]),
)
def test_every_spelling_of_a_table_gives_the_same_recipes(read, encoding, separator, line_end, above, order, gap, name):
    header, first, second = ([row[column] for column in order] for row in ROWS)
    rows = [*above, header, *gap, first, *gap, second, *gap]
    text = table(rows, delimiter=separator, lineterminator=line_end, quoting=csv.QUOTE_ALL)
    result = read(name, text.encode(encoding))
    assert (result.records, result.refusals) == (RECORDS, [])


def test_big5_with_traditional_headings(read):
    text = '食譜名稱,詳細食材,預覽食材,步驟\n滷肉飯,"豬五花 300克, 醬油 2大匙",豬五花,豬肉切丁炒香 / 加醬油滷一小時\n'
    result = read("a.csv", text.encode("big5"))
    assert result.records == [Record("", "滷肉飯", ["豬五花 300克", "醬油 2大匙"], ["豬肉切丁炒香", "加醬油滷一小時"])]
    assert result.remarks == ["a.csv: Ignored columns: 預覽食材"]


@pytest.mark.parametrize("food", ["鸡蛋", "豆腐 1 block", "青菜"])
def test_a_tiny_gbk_file_is_not_garbled(read, food):
    assert read("a.csv", f"title,ingredients\nLunch,{food}\n".encode("gbk")).records[0].ingredients == [food]


def test_gzipped(read):
    assert read("a.csv.gz", gzip.compress(table(ROWS).encode())).records == RECORDS


def test_a_workbook_is_read_whatever_its_name(read):
    assert read("a.xls", workbook(recipes=[["我家的菜谱"], [], *ROWS])).records == RECORDS


def test_a_sheet_of_something_else_is_remarked_on(read):
    result = read("a.xlsx", workbook(about=[["请勿外传"]], recipes=ROWS))
    assert (result.records, result.refusals, len(result.remarks)) == (RECORDS, [], 1)


def test_each_sheet_is_a_source_of_its_own(read):
    result = read(
        "a.xlsx", workbook(soups=[["ID", "Name"], [1, "蛋花汤"]], sweets=[["ID", "Name"], [1.0, "汤圆"]], empty=[])
    )
    assert [(each.place, each.source, each.record.id) for each in result.found] == [
        ("a.xlsx:soups:2", "a.xlsx:soups", "1"),
        ("a.xlsx:sweets:2", "a.xlsx:sweets", "1"),
    ]


def test_python_lists_numbered_columns_and_hours(read):
    text = "Recipe_Name,INGREDIENTS,Step 1,Step 2,Time (hours)\nToast,\"['1 egg, beaten', 'bread']\",Dip.,Fry.,1.5\n"
    assert read("a.csv", text).records == [
        Record("", "Toast", ["1 egg, beaten", "bread"], ["Dip.", "Fry."], minutes=90)
    ]


def test_a_table_of_titles_alone_keeps_their_commas(read):
    assert [record.title for record in read("a.csv", "title\nEggs, fried\nRice\n").records] == ["Eggs, fried", "Rice"]


def test_rival_columns_are_named_and_can_be_mapped(read):
    text = "菜名,名字,食材\n蛋羹,奶奶,鸡蛋\n"
    assert "菜名, 名字 could each be “title”" in read("a.csv", text).refusals[0]
    assert read("a.csv", text, {"菜名": "title", "名字": "author"}).records == [
        Record("", "蛋羹", ["鸡蛋"], author="奶奶")
    ]


def test_unknown_headings_are_named_and_can_be_mapped(read):
    text = "Gericht;Zutaten\nRührei;Eier\n"
    assert "None of the columns Gericht, Zutaten" in read("a.csv", text).refusals[0]
    assert read("a.csv", text, {"gericht": "title", "zutaten": "ingredients"}).records == [
        Record("", "Rührei", ["Eier"])
    ]


def test_a_row_for_each_ingredient_makes_one_recipe(read):
    text = "菜名,食材,用量,做法\n蛋羹,鸡蛋,2个,打散\n,温水,150毫升,蒸10分钟\n蛋羹,盐,1克,\n米饭,大米,1杯,煮\n"
    assert read("a.csv", text).records == [
        Record("", "蛋羹", ["鸡蛋 2个", "温水 150毫升", "盐 1克"], ["打散", "蒸10分钟"]),
        Record("", "米饭", ["大米 1杯"], ["煮"]),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "菜名,食材1,用量1,食材2,用量2\n蛋羹,鸡蛋,2个,盐,1克\n",
        "菜名,主料,主料用量,调料,调料用量\n蛋羹,鸡蛋,2个,盐,1克\n",
        "菜名,食材\n蛋羹,鸡蛋 2个\n蛋羹,盐 1克\n",
        "菜名,食材,做法,口味\n【蒸菜】,,,\n蛋羹,鸡蛋 2个 盐 1克,NULL,无\n制表人：我,,,\n",
    ],
)
def test_other_layouts_of_a_table(read, text):
    result = read("a.csv", text)
    assert (result.records, result.refusals) == ([Record("", "蛋羹", ["鸡蛋 2个", "盐 1克"])], [])


def test_rows_under_a_merged_title_make_one_recipe(read):
    book = openpyxl.Workbook()
    for row in [["菜名", "食材", "做法"], ["蛋羹", "鸡蛋、水", "打散"], [None, "盐", "蒸"], [None, "米", "煮"]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(stream := io.BytesIO())
    result = read("a.xlsx", stream.getvalue())
    assert result.records == [Record("", "蛋羹", ["鸡蛋", "水", "盐"], ["打散", "蒸"])]
    assert result.refusals == ["a.xlsx:4: The recipe has no title."]


SPINACH = ["菠菜 300克", "盐、糖 适量", "猪油 1勺"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("菜名,食材,用量\n菜,菠菜,300克\n菜,盐、糖,适量\n菜,猪油,1勺", SPINACH),
        ("id,菜名,食材,分量\nk,菜,菠菜,300克\n,,盐、糖,适量\nk,菜,猪油,1勺", SPINACH),
        ("菜名,食材,克重\n菜,菠菜,300\n,盐、糖,适量\n,猪油,1勺", SPINACH),
        ("菜名,食材,用量（g）\n菜,菠菜,300\n,猪油,0.3333333", ["菠菜 300g", "猪油 ⅓g"]),
        ("菜名,食材,份量,单位\n菜,菠菜,300,克\n,盐,,少许", ["菠菜 300克", "盐 少许"]),
        ("菜名,食材,用量\n菜,菠菜,300克\n菜,盐、糖,适量\n粥,米,1杯\n菜,猪油,1勺", SPINACH),
        ("菜名,类别,食材\n菜,主料,菠菜\n菜,调料,盐、糖\n,,猪油", ["菠菜", "盐", "糖", "猪油"]),
        ("菜名,食材,用量,单位\n菜,米,1 200,克\n,蛋,2.0,个\n,盐,,克", ["米 1200克", "蛋 2个", "盐"]),
        ("菜名,主料,用量,调料\n菜,菠菜,300克,盐、猪油", ["菠菜 300克", "盐", "猪油"]),
        ("菜名,食材,用量\n" + "菜,菠菜,300克\n菜,猪油,1勺\n" * 2, ["菠菜 300克", "猪油 1勺"]),
    ],
)
def test_no_row_or_amount_of_a_recipe_is_lost(read, text, lines):
    result = read("a.csv", text)
    assert (result.records[0].ingredients, result.refusals) == (lines, [])


def test_what_later_rows_say_of_a_recipe_is_kept(read):
    [record] = read("a.csv", "菜名,食材,做法,备注,时间\n粥,米,淘米,,\n粥,水,淘米,多放,\n粥,,煮,小火,30\n").records
    assert record == Record("", "粥", ["米", "水"], ["淘米", "煮"], notes="多放\n小火", minutes=30)


def test_a_column_mapped_to_the_ingredients_adds_to_them(read):
    [record] = read("a.csv", "菜名,食材,秘方\n拌面,面条、葱,花生酱\n", {"秘方": "ingredients"}).records
    assert record.ingredients == ["面条", "葱", "花生酱"]


def test_a_column_without_a_heading_is_named_by_its_letter(read):
    text = "菜名,食材,,\n拌面,面条,花生酱,\n"
    assert read("a.csv", text).remarks == ["a.csv: Ignored columns: C"]
    assert read("a.csv", text, {"C": "ingredients"}).records[0].ingredients == ["面条", "花生酱"]


@pytest.mark.parametrize(
    ("first", "columns"),
    [("米", {"A": "title", "B": "ingredients"}), ("米1杯", {"粥": "title", "米1杯": "ingredients"})],
)
def test_a_sheet_without_a_header_keeps_its_first_row(read, first, columns):
    records = read("a.xlsx", workbook(a=[["粥", first], ["面", "面条"]]), columns).records
    assert records == [Record("", "粥", [first]), Record("", "面", ["面条"])]


def test_columns_under_unknown_headings_are_told_by_their_values(read):
    result = read("a.csv", 'name,need,how,difficulty,time\n粥,大米、红枣,1.淘米 2.煮,麻烦,"需时\n40\n分鐘"\n')
    assert result.records == [Record("", "粥", ["大米", "红枣"], ["淘米", "煮"], minutes=40, difficulty=4)]
    assert len(result.remarks) == 2


def test_an_amount_that_excel_made_a_date_of_is_left_out_and_explained(read):
    result = read(
        "a.xlsx", workbook(a=[["菜名", "食材", "用量", "单位"], ["粥", "米", datetime.date(2024, 1, 4), "杯"]])
    )
    assert (result.records[0].ingredients, "Excel makes a date" in result.remarks[0]) == (["米"], True)


def test_columns_of_dates_and_of_counters_are_no_times_or_categories(read):
    result = read("a.csv", "菜名,时间,类型\n粥,2024/5/1,一楼\n面,12:00,二楼\n")
    assert (result.records, len(result.remarks)) == ([Record("", "粥"), Record("", "面")], 2)
    assert read("a.csv", "菜名,类型\n粥,主食\n面,夜宵\n").records[1].category == "夜宵"


def test_namesakes_with_their_own_ids_stay_apart(read):
    records = read("a.csv", "编号,菜名,食材,用量\n1,汤,水,1升\n2,汤,奶,1升\n").records
    assert records == [Record("1", "汤", ["水 1升"]), Record("2", "汤", ["奶 1升"])]


@pytest.mark.parametrize("title", ["蛋皮月饼", "乌梅汤", "海带排骨汤"])
def test_a_short_utf8_file_is_not_taken_for_another_encoding(read, title):
    assert read("a.csv", f"title,servings,author\n{title},2,grandmother\n").records[0].title == title


@pytest.mark.parametrize(
    ("row", "refusal"),
    [
        (",鸡蛋", "a.csv:4: The recipe has no title."),
        ("蛋羹,鸡蛋,盐", "a.csv:4: The row has more cells than the header."),
        ("蛋羹," + "蛋" * 200_000, "a.csv:4: “ingredients” is longer than the limit of 1000 characters."),
        ('蛋羹,"鸡蛋\n米饭,大米', "a.csv: A quotation mark opened on line 4 is never closed"),
        ('蛋羹,"鸡蛋\n米饭,"大米"', "a.csv: A quotation mark opened on line 4 is never closed"),
        ("蛋羹," + "蛋 " * 200_000, "a.csv:4: “食材” is longer than the limit of 250000 characters."),
        ("蛋羹,['鸡蛋", "a.csv:4: The list in “食材” is cut short."),
        ("材料,名称\n大米,米饭", "a.csv: Line 4 is another header."),
    ],
    ids=["no title", "too wide", "too long", "open quote", "stray quote", "huge list", "cut list", "second header"],
)
def test_a_bad_row_is_refused_with_its_line_and_the_others_load(read, row, refusal):
    result = read("a.csv", f'菜名,食材\n粥,"米\n水"\n{row}\n')
    assert [record.title for record in result.records] == ["粥"]
    assert [text[: len(refusal)] for text in result.refusals] == [refusal]


def test_a_value_that_is_not_understood_is_named_once(read):
    result = read("a.csv", "菜名,时间\n粥,很久\n饭,好久\n")
    assert [record.minutes for record in result.records] == [None, None]
    assert result.remarks == ["a.csv: Values of “时间” such as “很久” were not understood and are left out."]


def test_times_as_a_workbook_stores_them(read):
    rows = [["菜名", "时间"], ["粥", datetime.time(1, 30)], ["腊肉", datetime.timedelta(hours=26)]]
    assert [record.minutes for record in read("a.xlsx", workbook(a=rows)).records] == [90, 1560]


def test_a_web_page_named_xls_is_told_apart(read):
    assert "web page" in read("a.xls", "<html><table><tr><td>菜名</td></tr></table></html>").refusals[0]


def test_a_damaged_workbook_is_refused(read):
    assert "damaged" in read("a.xlsx", workbook(a=ROWS)[:900]).refusals[0]


@pytest.mark.parametrize("footer", ["合计", "總計：", "Total", "```"])
def test_a_footer_row_is_named_and_left_out(read, footer):
    result = read("a.csv", f"菜名,时间\n粥,30\n{footer},30\n")
    assert [record.title for record in result.records] == ["粥"]
    assert result.remarks == [f"a.csv:3: The row “{footer}” is no recipe, and is left out."]
