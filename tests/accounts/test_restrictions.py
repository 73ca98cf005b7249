import pytest

from accounts.forms import OFTEN_DISLIKED, OFTEN_LOVED
from accounts.models import Member
from food.restrictions import Restrictions, is_known
from recipes.models import Food, Recipe
from recommender.index.current import public_catalogue
from tests.conftest import PASSWORD
from tests.support.forms import form_values

PAGE, PROFILE, API = "/accounts/restrictions/", "/accounts/profile/", "/api/v1/me/profile"


@pytest.fixture
def kung_pao(make_recipe):
    return make_recipe("宫保鸡丁", ["鸡胸肉300克", "花生米50克"])


def is_offered(client, recipe):
    return recipe.pk in [item["id"] for item in client.get("/api/v1/recipes").json()["items"]]


def test_a_typed_allergy_hides_dishes_and_is_said_back(client, kung_pao):
    page = client.post(PAGE, {"avoided_foods": "对花生严重过敏"}, follow=True).text
    assert "花生：已隐藏 1 道菜" in page
    assert not is_offered(client, kung_pao)
    assert "花生：已隐藏 1 道菜" in client.get(PAGE).text


def test_a_phrase_that_an_earlier_release_stored_is_understood(client, make_member, kung_pao):
    client.force_login(make_member("early", avoided_foods=["对花生严重过敏"]))
    assert not is_offered(client, kung_pao)


@pytest.mark.parametrize("address", [PAGE, PROFILE])
def test_an_unknown_name_is_kept_only_after_the_person_was_told(member_client, member, address):
    asked = member_client.post(address, {"avoided_foods": "虾过敏，火星豆腐"})
    assert "食材词典里没有“火星豆腐”" in asked.text
    assert 'name="avoided_foods" value="豆腐">' in asked.text
    assert Member.objects.get().avoided_foods == []

    saved = member_client.post(address, form_values(asked, "avoided_foods"), follow=True)
    assert "只按字面匹配" in saved.text
    assert Member.objects.get().avoided_foods == ["虾", "火星豆腐"]
    assert member_client.post(address, form_values(member_client.get(address), "avoided_foods")).status_code == 302


@pytest.mark.parametrize("signed_in", [True, False])
def test_a_tab_opened_earlier_does_not_undo_a_restriction(client, member, signed_in):
    if signed_in:
        client.force_login(member)
    old_tab = form_values(client.get(PAGE), "avoided_foods")
    client.post(PAGE, {"allergens": "peanut", "diet": "vegan", "avoided_foods": "香菜"})
    client.post(PAGE, old_tab | {"allergens": ["gluten"]})
    now = form_values(client.get(PAGE), "avoided_foods")
    assert (now["allergens"], now["diet"], now["avoided_foods"][0]) == (["gluten", "peanut"], ["vegan"], "香菜")


def test_an_earlier_profile_tab_keeps_newer_allergies_and_picks(member_client, member, kung_pao):
    old_tab = form_values(member_client.get(PROFILE), "avoided_foods")
    member_client.post(PROFILE, {"allergens": "peanut", "picked": kung_pao.pk})
    member_client.post(PROFILE, old_tab | {"flavours": ["麻辣"]})
    member.refresh_from_db()
    assert (member.allergens, member.flavours) == (["peanut"], ["麻辣"])
    assert member.feedback.get(picked=True).recipe == kung_pao
    assert 'class="errorlist"' in member_client.get(PROFILE).text  # The earlier pick holds peanuts.


def test_a_guest_who_signs_in_keeps_both_sets_of_restrictions(client, make_member):
    member = make_member("cook", allergens=["egg"], diet="vegetarian")
    client.post(PAGE, {"allergens": "peanut", "diet": "halal", "avoided_foods": "香菜"})
    page = client.post("/accounts/login/", {"username": "cook", "password": PASSWORD}, follow=True).text
    assert "登录前填的忌口" in page
    member.refresh_from_db()
    assert member.restrictions == Restrictions.of(["egg", "peanut", "香菜"], ["vegetarian", "halal"])


def test_a_restriction_outlives_the_renaming_of_its_food(client, make_member, make_recipe):
    client.force_login(make_member("picky", avoided_foods=["香菜"]))
    food = Food.objects.get(name="香菜")
    food.name = "香荽草"
    food.save()
    assert not is_offered(client, make_recipe("凉菜", ["香荽草1把"]))


@pytest.mark.parametrize("chip", [*OFTEN_DISLIKED, *OFTEN_LOVED])
def test_every_chip_is_in_the_dictionary(lexicon, chip):
    assert is_known(chip, lexicon)


@pytest.mark.parametrize(
    ("disliked", "hidden", "offered"),
    [
        ("内脏", "鸡肝 猪肚 肥肠 毛肚 鸭胗 鹅肠", "鲈鱼 鸡腿"),
        ("辣椒", "辣椒油 干辣椒 豆瓣酱", "青椒"),
        ("羊肉", "羊排 羊油", "牛肉"),
    ],
)
def test_a_dislike_hides_its_foods_and_no_others(make_recipe, disliked, hidden, offered):
    recipes = {food: make_recipe("菜", [food], ["去内脏，洗净"]) for food in f"{hidden} {offered}".split()}
    catalogue = public_catalogue()
    allowed = catalogue.allowed(Member(disliked_foods=[disliked]).dislikes)
    assert [food for food, recipe in recipes.items() if allowed[catalogue.row_of(recipe.pk)]] == offered.split()


@pytest.mark.parametrize("field", [{"description": "含花生"}, {"notes": "可撒花生碎"}, {"tags": ["含花生"]}])
def test_an_allergen_in_a_remark_is_withheld_and_warned_of(client, make_member, make_recipe, field):
    recipe = make_recipe("凉面", ["面条"], **field)
    client.force_login(make_member("allergic", allergens=["peanut"]))
    assert not is_offered(client, recipe)
    assert "提到了“花生" in client.get(recipe.get_absolute_url()).text


def test_an_allergen_added_by_a_bulk_update_is_withheld_at_once(client, make_member, make_recipe):
    recipe = make_recipe("拍黄瓜", ["黄瓜"])
    client.force_login(make_member("allergic", allergens=["peanut"]))
    assert is_offered(client, recipe)
    Recipe.objects.update(ingredients=["黄瓜", "花生"])
    assert not is_offered(client, recipe)


def test_the_api_changes_only_the_fields_that_are_sent(member_client, kung_pao):
    member_client.put(
        API, {"flavours": ["麻辣"], "allergens": ["乳糖不耐受", "egg"], "diet": "清真"}, "application/json"
    )
    answer = member_client.put(API, {"avoided_foods": ["虾和花生都过敏"]}, "application/json").json()
    assert answer == member_client.get(API).json()
    assert (answer["flavours"], answer["allergens"], answer["diet"]) == (["麻辣"], ["milk", "egg"], "halal")
    assert answer["avoided_foods"] == ["虾", "花生"]
    assert not is_offered(member_client, kung_pao)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"avoided_foods": ["火星果"]}, 400),
        ({"allergens": ["香菜"]}, 400),
        ({"diet": "paleo"}, 400),
        ({"cuisines": ["火星菜"]}, 400),
        ({"allergies": ["peanut"]}, 422),
    ],
)
def test_the_api_saves_nothing_of_what_it_cannot_read(member_client, body, status):
    assert member_client.put(API, {"flavours": ["麻辣"]} | body, "application/json").status_code == status
    assert Member.objects.get().flavours == []


def test_the_profile_needs_a_member(client, db):
    assert client.get(API).status_code == 401
