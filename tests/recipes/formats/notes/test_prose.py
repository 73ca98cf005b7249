"""These tests read recipes that are told in sentences: chats, prose and transcripts."""

import pytest

from recipes.dictionary.shipped import shipped_lexicon
from recipes.formats.notes.prose_foods import gather_ingredients
from recipes.formats.record import Record

TALK = [
    ("小军", "二姨，蚝油生菜咋做"),
    ("二姨", "生菜一棵，烫十秒捞出"),
    ("小军", "好的[OK]"),
    ("二姨", "三瓣蒜炒香，加两勺蚝油浇上去"),
    ("二姨", "明天给你寄十斤苹果"),
]


@pytest.mark.parametrize(
    ("sentences", "lines"),
    [
        ("生抽两勺老抽半勺", ["生抽 两勺", "老抽 半勺"]),
        ("两勺生抽半勺老抽", ["生抽 两勺", "老抽 半勺"]),
        ("排骨加一勺料酒", ["排骨", "料酒 一勺"]),
        ("牛肉500克土豆切块", ["牛肉 500克", "土豆"]),
        ("葱、姜各5克", ["葱 5克", "姜 5克"]),
        ("放一根切好的黄瓜", ["黄瓜 一根"]),
        ("500克紫皮蒜剥好", ["紫皮蒜 500克"]),
        ("土豆俩，茄子切成4块", ["土豆 两个", "茄子"]),
        ("牛腩一个半小时就烂", ["牛腩"]),
        ("糖别放多，一勺就够", ["糖 一勺"]),
        ("不要放味精和鸡精，撒盐", ["盐"]),
        ("别放太多盐", ["盐"]),
        ("香菇泡发|菇切片，加水", ["香菇"]),
        ("放生抽|生抽要三勺", ["生抽 三勺"]),
        ("加一勺盐腌|出锅加半勺盐", ["盐 一勺", "盐 半勺"]),
        ("冰糖三勺|说错了，糖是两勺", ["冰糖 两勺"]),
        ("肉末二两|不对，是150克", ["肉末 150克"]),
        ("Beat 3 eggs with 1 tsp sugar", ["3 eggs", "1 tsp sugar"]),
    ],
)
def test_foods_and_amounts_are_gathered_from_sentences(sentences, lines):
    assert gather_ingredients(sentences.split("|"), [], shipped_lexicon()) == lines


@pytest.mark.parametrize(
    "layout",
    [
        "{name}：{text}",
        "{name}:\n{text}",
        "{name} 2026/05/01 9:0{minute}\n{text}\n",
        "{name}\n2026年05月01日 09:0{minute}\n{text}\n",
        "2026-05-01 09:0{minute}:11 {name}(10001)\n{text}",
        "[1/5/2026 上午9:0{minute}] {name}: {text}",
        "01/05/2026, 09:0{minute} - {name}: {text}",
        "上午09:0{minute}\t{name}\t{text}",
    ],
)
def test_a_chat_loses_its_names_times_and_chatter(read, layout):
    text = "\n".join(layout.format(name=name, text=text, minute=minute) for minute, (name, text) in enumerate(TALK))
    assert read("a.txt", text).records == [
        Record("", "蚝油生菜", ["生菜 一棵", "蒜 三瓣", "蚝油 两勺"], [TALK[1][1], TALK[3][1]])
    ]


def test_a_short_answer_measures_the_food_that_was_asked_about(read):
    text = "我：想吃你做的蚂蚁上树了\n爸：粉丝两把泡软，肉末炒散\n我：豆瓣酱放多少\n爸：一勺就够了，炒出红油"
    [record] = read("a.txt", text).records
    assert (record.title, record.ingredients) == ("蚂蚁上树", ["粉丝 两把", "肉末", "豆瓣酱 一勺"])


def test_prose_keeps_its_talk_out_of_the_steps(read):
    opening, ending = "下班晚，冰箱里只剩半棵白菜，就炒了个醋溜白菜。", "小时候最盼这一口。"
    steps = ["白菜切片，大火炒软。", "淋两勺陈醋出锅。"]
    assert read("a.txt", opening + "".join(steps) + ending).records == [
        Record("", "醋溜白菜", ["白菜 半棵", "陈醋 两勺"], steps, opening, ending)
    ]


def test_a_transcript_without_punctuation_is_cut_where_the_speaker_goes_on(read):
    text = "今天教你山药排骨汤啊排骨一斤冷水下锅焯一下捞出来冲干净然后山药一根切块一起炖四十分钟"
    [record] = read("a.txt", text).records
    assert record.title == "山药排骨汤"
    assert record.steps == ["排骨一斤冷水下锅焯一下捞出来冲干净", "然后山药一根切块一起炖四十分钟"]


def test_prose_that_announces_another_dish_is_split_there(read):
    text = "先说香菇油菜。油菜300克焯水，香菇六朵炒软，加蚝油。\n红烧带鱼更简单，带鱼两条煎黄，放生抽和糖焖十分钟。"
    assert [(record.title, record.ingredients) for record in read("a.txt", text).records] == [
        ("香菇油菜", ["油菜 300克", "香菇 六朵", "蚝油"]),
        ("红烧带鱼", ["带鱼 两条", "生抽", "糖"]),
    ]
