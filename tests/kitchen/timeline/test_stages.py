"""A recipe's steps are read as stages."""

import pytest

from kitchen.timeline.stages import WORK, read_stages


@pytest.fixture
def unattended(lexicon):
    def read(steps, lines=()):
        stages = read_stages(lines, steps, lexicon)
        return [(stage.activity, stage.minutes) for stage in stages if stage.activity not in WORK]

    return read


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["鸡块加生抽腌20分钟。", "大火炒3分钟。"], [("marinate", 20)]),
        (["银耳浸泡 2 个小时，红枣浸泡10分钟。"], [("soak", 120)]),
        (["黄豆提前一晚泡上。", "第二天加水小火炖1小时。"], [("soak", 480), ("simmer", 60)]),
        (["盖上锅盖焖煮，转小火15-25分钟。", "炖至软烂。"], [("simmer", 20)]),
        (["放入烤箱，180度25分钟。"], [("bake", 25)]),
        (["腌30分钟，过夜更入味。"], [("marinate", 30)]),
        (["如果用高压锅，压30分钟。如果用普通锅，炖80分钟。"], [("simmer", 80)]),
        (["虾仁无需解冻，淋蒸鱼豉油，加泡椒和腌好的肉炒2分钟。", "冷藏可保存3天。"], []),
        (["Marinate the chicken overnight.", "Bake for 40 minutes."], [("marinate", 480), ("bake", 40)]),
    ],
)
def test_waits_and_long_heat_are_found(unattended, steps, expected):
    assert unattended(steps) == expected


@pytest.mark.parametrize(
    ("step", "minutes"),
    [
        ("小火烧温麻油，把姜片煸10分钟至干卷。", 10),
        ("加水烧开，捞出后再煸12分钟。", 12),
        ("倒入酱，小火不停推炒18分钟。", 18),
        ("倒入油，开中小火炸 20 分钟。", 20),
        ("加牛奶煮开，持续翻搅25分钟。", 25),
    ],
)
def test_frying_and_stirring_keep_the_cook_at_the_stove(lexicon, step, minutes):
    last = read_stages([], [step], lexicon)[-1]
    assert last.activity == "cook"
    assert last.minutes >= minutes


def test_a_time_on_a_low_flame_after_frying_needs_no_cook(unattended):
    assert unattended(["炒匀后转小火20分钟。"]) == [("simmer", 20)]


def test_frozen_meat_thaws_overnight_but_frozen_dumplings_do_not(unattended):
    assert unattended(["炒熟。"], ["冷冻虾仁 200克"]) == [("thaw", 480)]
    assert unattended(["炒熟。"], ["速冻水饺 20个", "冷冻虾仁 50克（可选）"]) == []


def test_soaking_comes_before_the_chopping_and_quotes_its_sentence(lexicon):
    steps = ["鸡腿剁块。", "青椒切片。干香菇泡一夜。", "热油炒5分钟。"]
    soak, prepare, cook = read_stages(["鸡腿 2个"], steps, lexicon)
    assert (soak.activity, soak.quote, soak.first_step) == ("soak", "干香菇泡一夜", 2)
    assert (prepare.activity, cook.activity, cook.first_step) == ("prepare", "cook", 3)


def test_wrapping_after_a_fried_filling_is_work_away_from_the_stove(lexicon):
    stages = read_stages([], ["热油炒馅4分钟。", "擀皮，包好。", "下锅煮5分钟。"], lexicon)
    assert [stage.activity for stage in stages] == ["prepare", "cook", "prepare", "cook"]
