from datetime import timedelta

import pytest
from django.utils import timezone, translation

from accounts.feedback import rate, record_cooking, set_mark
from browse.home.sections import dealt_card, home_sections, pipeline_for
from recommender.personal.history import Interactions


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


def ago(days):
    return timezone.localdate() - timedelta(days)


def sections_of(member):
    return {section.name: section for section in home_sections(pipeline_for(member, member.restrictions))}


def titles(section):
    return [card.title for card in section.cards]


def with_part(part, found):
    return [title for title in found if part in title]


def test_feedback_and_cooking_become_one_interaction(ids, member):
    first, second, third, fourth, fifth, undone = list(ids.values())[:6]
    rate(member, first, 5)
    for days in (3, 9):
        record_cooking(member, first, ago(days))
    record_cooking(member, second)
    rate(member, third, 3)
    set_mark(member, fourth, "picked", True)
    rate(member, fifth, 5)
    set_mark(member, fifth, "refused", True)
    rate(member, undone, 4)
    rate(member, undone, None)
    interactions = Interactions.of(member)
    assert interactions.recipes.tolist() == [first, second, third, fourth, fifth]
    assert interactions.strengths.tolist() == [2, 1, 0, 1, 0]
    assert interactions.times_cooked.tolist() == [2, 1, 0, 0, 0]
    assert interactions.last_cooked[1] - interactions.last_cooked[0] == 3


def test_someone_unknown_gets_a_mix_with_reasons(ids, member, suggested):
    found = suggested(member)
    assert len(found) == 10
    assert len({title[2:] for title in found}) >= 6
    assert all(found.values())


def test_stated_tastes_lead_and_are_named(ids, make_member, suggested):
    found = suggested(make_member("hot", flavours=["麻辣"], loved_foods=["猪肉"]))
    assert next(iter(found.items())) == ("麻辣排骨", ["To your taste: Hot and numbing, pork"])
    assert len(with_part("麻辣", found)) >= 4
    assert all(("麻辣" in title) == ("numbing" in reasons[0]) for title, reasons in found.items())


def test_a_like_shows_at_once_without_taking_over_and_can_be_undone(ids, member, suggested):
    before = suggested(member)
    rate(member, ids["清蒸鲈鱼"], 5)
    after = suggested(member)
    assert "清蒸鲈鱼" not in after
    assert all("鲈鱼" in title or "清蒸" in title for title in list(after)[:3])
    assert next(iter(after.values())) == ["Like “清蒸鲈鱼”, which you liked: both use sea bass"]
    rate(member, ids["清蒸鲈鱼"], None)
    assert suggested(member) == before


@pytest.mark.parametrize("dislike", [lambda *pair: rate(*pair, 1), lambda *pair: set_mark(*pair, "refused", True)])
def test_a_dislike_pushes_its_like_away(ids, member, suggested, dislike):
    dislike(member, ids["麻辣豆腐"])
    assert not with_part("豆腐", found := suggested(member)) + with_part("麻辣", found)


def test_another_version_of_a_tried_dish_is_not_new_and_versions_are_not_repeated(ids, member, make_recipe, suggested):
    make_recipe("家常红烧排骨", ["排骨"], ["烧。"])
    assert len(with_part("红烧排骨", suggested(member, 99))) == 1
    record_cooking(member, ids["红烧排骨"])
    assert not with_part("红烧排骨", suggested(member, 99))


def test_drinks_and_sauces_are_for_those_who_liked_one(ids, member, suggested):
    assert set(ids) - set(suggested(member, 99)) == {"辣椒酱", "柠檬水", "西瓜汁"}
    rate(member, ids["柠檬水"], 4)
    assert "西瓜汁" in suggested(member, 99)


def test_no_section_has_what_the_member_cannot_eat_or_dislikes(ids, make_member):
    tastes = {"loved_foods": ["花生"], "cuisines": ["川菜", "粤菜"], "flavours": ["麻辣", "清淡"]}
    member = make_member("careful", allergens=["peanut"], disliked_foods=["茄子"], **tastes)
    for title in ("宫保虾", "红烧茄子", "红烧虾"):
        record_cooking(member, ids[title], ago(20 + len(title)))
    sections = sections_of(member)
    shown = [title for section in sections.values() for title in titles(section)]
    assert set(sections) == {"for-you", "because", "overdue", "new"}
    assert len(set(shown)) == len(shown)
    assert not with_part("宫保", shown) + with_part("茄子", shown)
    assert sections["because"].title == "Because you cooked “红烧虾”"
    assert pipeline_for(member, member.restrictions).candidates.hidden >= 8


def test_favourites_come_round_again_unless_just_cooked_or_disliked(ids, member):
    for title, days in [("红烧虾", 40), ("清蒸虾", 20), ("麻辣虾", 60), ("麻辣虾", 2), ("宫保虾", 90)]:
        record_cooking(member, ids[title], ago(days))
    rate(member, ids["宫保虾"], 2)
    overdue = sections_of(member)["overdue"].cards
    assert [(card.title, card.reason) for card in overdue] == [
        ("红烧虾", "Last cooked 40 days ago"),
        ("清蒸虾", "Last cooked 20 days ago"),
    ]


def test_something_new_has_a_main_food_never_tried(ids, member):
    for title in ("红烧虾", "麻辣豆腐", "清蒸排骨"):
        record_cooking(member, ids[title])
    new = titles(sections_of(member)["new"])
    assert new
    assert not [title for title in new if title[2:] in ("虾", "豆腐", "排骨")]


def test_the_deal_goes_through_every_dinner_dish_once(ids, member):
    record_cooking(member, ids["红烧虾"], ago(1))
    record_cooking(member, ids["清蒸虾"], ago(30))
    set_mark(member, ids["麻辣虾"], "refused", True)
    pipeline, dealt = pipeline_for(member, member.restrictions), []
    while card := dealt_card(pipeline, [ids[title] for title in dealt]):
        dealt.append(card.title)
    assert sorted(dealt) == sorted(set(ids) - {"红烧虾", "麻辣虾", "辣椒酱", "柠檬水", "西瓜汁", "蒸蛋糕"})
