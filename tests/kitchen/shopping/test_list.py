"""The list of a member: what is on it, its ticks, and its link."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import translation

from accounts.feedback import record_cooking
from kitchen.menu.changes import mark_cooked, move_dish
from kitchen.models import Household, Meal
from kitchen.shopping.changes import add_recipe
from kitchen.shopping.listing import shopping_list
from kitchen.shopping.needs import DayRange
from recommender.index.current import public_catalogue


@pytest.fixture
def eggs(make_recipe):
    return make_recipe("番茄炒蛋", ["番茄 2个", "鸡蛋 3个", "盐 适量", "八角 1个"], ["炒"], servings=2)


@pytest.fixture
def soup(make_recipe):
    return make_recipe("酸汤", ["西红柿 3个", "香菜 适量"], ["煮"], servings=2)


@pytest.fixture
def listed(member):
    def items(days=None):
        return {
            item.key.removeprefix("food:"): item
            for item in shopping_list(member.household, public_catalogue(), days).items
        }

    return items


@pytest.fixture
def tick(member_client, listed):
    return lambda key, days=None: member_client.post("/shopping/", {"tick": listed(days)[key].signed})


def test_the_list_is_grouped_as_a_market_is(member, put, eggs, soup):
    member.household.pantry = ["鸡蛋"]
    member.household.save()
    put(eggs), put(soup)
    found = shopping_list(member.household, public_catalogue())
    assert found.text == "【蔬菜】\n番茄 5个\n香菜 适量\n\n【调味品】\n八角 少量"
    assert found.items[0].dishes == "番茄炒蛋、酸汤（西红柿）"
    assert {item.name for item in found.at_home} == {"鸡蛋", "盐"}


def test_a_sum_in_many_units_is_one_estimated_weight(put, make_recipe, listed):
    for number, amount in enumerate(["20瓣", "2头", "20克"]):
        put(make_recipe(f"蒜蓉菜{number}", [f"蒜 {amount}"], ["炒"], servings=2))
    assert listed()["garlic"].amount == "约 200克"  # A clove weighs 4.5 g, and a head 45 g.


def test_a_basic_that_the_member_lacks_is_to_be_bought(member, put, eggs, listed):
    member.household.lacking = ["盐"]
    member.household.save()
    put(eggs)
    assert listed()["salt"].amount == "适量"


def test_amounts_follow_the_table_unless_the_dish_has_its_own(member_client, put, eggs, listed):
    dish = put(eggs)
    Meal.objects.update(people=6)
    assert listed()["egg"].amount == "9个"
    member_client.post(f"/menu/dishes/{dish.pk}/", {"servings": 4})
    assert listed()["egg"].amount == "6个"


def test_any_recipe_can_be_shopped_for_until_it_is_cooked(member_client, member, eggs, listed, monday):
    for _ in range(2):
        member_client.post(f"/shopping/recipes/{eggs.pk}/?servings=4")
    assert listed()["tomato"].amount == "4个"
    cooking = record_cooking(member, eggs.pk)
    assert not listed()
    cooking.delete()
    assert listed()["tomato"].amount == "4个"


def test_what_a_recipe_besides_the_menu_used_up_is_bought_again(member, eggs, listed, tick, monday, set_today):
    add_recipe(member.household, eggs.pk, 1)
    tick("tomato")
    record_cooking(member, eggs.pk)
    set_today(monday + timedelta(2))
    add_recipe(member.household, eggs.pk, 1)
    assert (listed()["tomato"].ticked, listed()["tomato"].amount) == (False, "2个")


def test_the_list_says_what_is_optional(put, eggs, listed, make_recipe):
    put(eggs), put(make_recipe("拌黄瓜", ["黄瓜 1根", "香菜 1根（可选）", "番茄 1个（可选）"]))
    assert (listed()["cilantro"].amount, listed()["tomato"].amount) == ("1根（可选）", "3个")


def test_a_recipe_without_servings_is_bought_for_the_table(put, listed, make_recipe):
    put(make_recipe("土豆烧牛肉", ["牛肉 400克", "土豆 400克"]))  # By its amounts it serves four, and two are eating.
    assert listed()["beef"].amount == "200克"


def test_a_merged_line_stays_in_the_language_of_its_recipes(put, eggs, soup, listed):
    put(eggs), put(soup)
    with translation.override("en"):
        assert (listed()["tomato"].name, listed()["tomato"].translation) == ("番茄", "tomato")


def test_a_tick_sets_a_state_rather_than_toggles_it(member_client, put, eggs, listed, tick):
    put(eggs)
    tick("tomato"), tick("tomato")
    assert listed()["tomato"].ticked
    member_client.post("/shopping/", {"untick": listed()["tomato"].signed})
    assert not listed()["tomato"].ticked


def test_a_tick_survives_a_change_of_menu(put, eggs, soup, listed, tick, monday, set_today):
    dish = put(soup)
    tick("tomato")
    dish.delete()
    move_dish(put(eggs), monday + timedelta(4), "dinner")
    set_today(monday + timedelta(2))
    assert listed()["tomato"].ticked


def test_a_tick_comes_off_when_more_is_needed_and_says_how_much(member_client, put, eggs, soup, listed):
    put(eggs)
    seen = listed()["tomato"].signed
    put(soup)
    member_client.post("/shopping/", {"tick": seen})
    tomato = listed()["tomato"]
    assert (tomato.ticked, tomato.more, tomato.amount) == (False, True, "3个")


def test_what_has_been_eaten_ticks_nothing_off(member, put, eggs, soup, listed, tick, monday, set_today):
    dish = put(soup)
    tick("tomato")
    mark_cooked(dish, member)
    put(eggs, set_today(monday + timedelta(1)))
    assert (listed()["tomato"].ticked, listed()["tomato"].amount) == (False, "2个")
    tick("tomato")
    assert listed()["tomato"].ticked


def test_a_tick_lapses_after_a_week(put, soup, listed, tick, monday, set_today):
    put(soup)
    tick("cilantro")
    put(soup, set_today(monday + timedelta(7)))
    assert not listed()["cilantro"].ticked


def test_ticked_seasonings_can_join_the_pantry(member_client, member, put, eggs, tick):
    put(eggs)
    tick("star-anise"), tick("tomato")
    member_client.post("/shopping/stock/")
    member.refresh_from_db()
    assert member.household.pantry == ["八角"]


def test_own_lines_are_added_ticked_and_cleared(member_client, member, listed, tick):
    member_client.post("/shopping/", {"lines": "牙膏，<b>纸巾</b>、牙膏"})
    assert "&lt;b&gt;纸巾" in member_client.get("/shopping/").text
    tick(next(iter(listed())))
    member_client.post("/shopping/clear/")
    assert [item.name for item in listed().values()] == ["<b>纸巾</b>"]


def test_english_commas_divide_lines_except_within_a_number(member_client, member):
    member_client.post("/shopping/", {"lines": "towels,2 lemons, milk 1,000 ml, eggs 6, tea"})
    texts = {line.text for line in member.household.own_lines.all()}
    assert texts == {"towels", "2 lemons", "milk 1,000 ml", "eggs 6", "tea"}


@pytest.mark.parametrize("text", ["\0", "长" * 201, " "])
def test_a_bad_line_gets_an_error_at_its_field(member_client, member, text):
    assert "errorlist" in member_client.post("/shopping/", {"lines": text}).text
    assert not member.household.own_lines.exists()


def test_the_link_lets_a_guest_tick_and_add_a_line_until_it_is_revoked(member_client, member, put, eggs, listed):
    put(eggs)
    member_client.post("/shopping/share/")
    link, guest = f"/shopping/shared/{Household.objects.get(members=member).shopping_token}/", Client()
    assert "番茄" in guest.get(link).text
    guest.post(link, {"tick": listed()["egg"].signed})
    assert listed()["egg"].ticked
    guest.post(link, {"lines": "啤酒"})
    assert member.household.own_lines.get().text == "啤酒"
    member_client.post("/shopping/share/", {"stop": ""})
    member_client.post("/shopping/share/")
    stopped = guest.get(link)
    assert stopped.status_code == 404
    assert "这份清单已停止分享" in stopped.text


def test_a_line_of_one_list_cannot_be_ticked_on_another(client, make_member, put, eggs, listed):
    put(eggs)
    client.force_login(make_member("other"))
    assert client.post("/shopping/", {"tick": listed()["egg"].signed}).status_code == 400


@pytest.mark.django_db(transaction=True)
def test_two_phones_ticking_at_once_lose_nothing(member_client, member, put, eggs, soup, listed):
    put(eggs), put(soup)
    member_client.post("/shopping/share/")
    link = f"/shopping/shared/{Household.objects.get(members=member).shopping_token}/"

    def send(item):
        status = Client().post(link, {"tick": item.signed}, headers={"X-Outbox-Entry": "1"}).status_code
        connection.close()
        return status

    with ThreadPoolExecutor(4) as phones:
        assert set(phones.map(send, [*listed().values()] * 3)) == {204}
    assert [item.ticked for item in listed().values()] == [True] * 4


def test_the_page_makes_a_fixed_number_of_queries(member_client, put, eggs, soup, django_assert_num_queries):
    put(eggs), put(soup)
    with django_assert_num_queries(9):
        member_client.get("/shopping/")


def test_the_list_covers_the_chosen_days_and_says_which(member_client, put, eggs, soup, listed, monday):
    put(eggs, monday + timedelta(6)), put(soup, monday + timedelta(7))
    ranges = [None, DayRange(monday, 8), DayRange(monday + timedelta(7))]
    assert [listed(days)["tomato"].amount for days in ranges] == ["2个", "5个", "3个"]
    assert "1月4日至1月10日" in member_client.get("/shopping/").text
    assert "香菜" in member_client.get("/shopping/", {"start": "2027-01-11", "days": 1}).text
    assert member_client.get("/shopping/", {"days": 32}).status_code == 400


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_ticking_one_week_leaves_the_other_as_it_was(order, put, eggs, soup, listed, tick, monday):
    put(eggs), put(soup, monday + timedelta(7))
    first, second = (DayRange(monday + timedelta(7 * week)) for week in order)
    tick("tomato", first)
    assert [listed(days)["tomato"].ticked for days in (first, second)] == [True, False]
    tick("tomato", second)
    assert [listed(days)["tomato"].ticked for days in (first, second)] == [True, True]


def test_a_fish_of_no_stated_size_comes_back_for_another_meal(put, make_recipe, listed, tick, monday):
    put(make_recipe("清蒸鲈鱼", ["鲈鱼 适量", "香菜 适量"]))
    tick("sea-bass"), tick("cilantro")
    put(make_recipe("红烧鲈鱼", ["鲈鱼 适量", "香菜 适量"]), monday + timedelta(3))
    assert {key: item.ticked for key, item in listed().items()} == {"sea-bass": False, "cilantro": True}


def test_amounts_are_what_a_shop_sells(put, make_recipe, listed):
    put(make_recipe("椒盐排骨", ["排骨 337克", "花椒粉 0.4克", "香菜 3克", "豆瓣酱 240克"], servings=2))
    amounts = {item.name: item.amount for item in listed().values()}
    assert amounts == {"排骨": "350克", "花椒粉": "少量", "香菜": "10克", "豆瓣酱": "250克"}


@pytest.mark.parametrize(("language", "amounts"), [("zh-hans", ["400克", "500毫升"]), ("en", ["400g", "500ml"])])
def test_grams_and_millilitres_are_written_in_the_readers_language(put, make_recipe, listed, language, amounts):
    put(make_recipe("奶香花菜", ["花菜 400g", "牛奶 500毫升"], servings=2))
    with translation.override(language):
        assert [item.amount for item in listed().values()] == amounts


def test_more_garlic_than_a_kitchen_keeps_is_bought(put, make_recipe, listed):
    put(make_recipe("蒜蓉菜心", ["蒜 4瓣"], servings=2))
    assert not listed()
    put(make_recipe("蒜蓉生蚝", ["蒜 42瓣"], servings=2))
    assert listed()["garlic"].amount == "46瓣"


def test_a_dish_on_the_menu_is_not_bought_twice(member_client, member, put, eggs, soup, listed):
    add_recipe(member.household, soup.pk, 1)
    put(eggs), put(soup)
    assert "已经在清单里" in member_client.post(f"/shopping/recipes/{eggs.pk}/", follow=True).text
    assert listed()["tomato"].amount == "5个"


def test_the_household_orders_the_aisles(member_client, put, eggs):
    put(eggs)
    member_client.post("/shopping/aisles/", {"first": "seasonings"})
    member_client.post("/shopping/aisles/", {"first": "eggs-dairy"})
    member_client.post("/shopping/aisles/", {"up": "vegetables"})
    assert list(member_client.get("/shopping/").context["list"].aisles) == ["蛋奶", "蔬菜", "调味品"]


def test_the_api_lists_so_many_days(member_client, put, eggs, soup, monday):
    put(eggs), put(soup, monday + timedelta(3))
    for days, quantity in ((3, 2), (4, 5)):
        tomato = member_client.get("/api/v1/me/shopping", {"days": days}).json()["items"][0]
        assert tomato["name"] == "番茄"
        assert tomato["amounts"] == [{"quantity": quantity, "unit": "个", "text": f"{quantity}个"}]


@pytest.mark.parametrize(("days", "heading"), [(1, "1月4日的食材"), (2, "1月4日至1月5日的食材")])
def test_the_list_names_a_single_day_once(member_client, days, heading):
    assert f"<summary>{heading}</summary>" in member_client.get("/shopping/", {"days": days}).text
