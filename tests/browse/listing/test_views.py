import pytest

from browse.paging import PAGE_SIZE


def titles(response):
    return [card.title for card in response.context["cards"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("cuisine=川菜", {"麻婆豆腐", "麻辣豆腐煲"}),
        ("cuisine=川菜&cuisine=粤菜&tag=下饭&category=", {"麻辣豆腐煲"}),
        ("minutes=30", {"麻婆豆腐", "麻辣豆腐煲"}),
        ("difficulty=2&flavour=麻辣", {"麻婆豆腐", "麻辣豆腐煲"}),
        ("photo=1", set()),
        ("photo=no&minutes=20", {"麻婆豆腐", "麻辣豆腐煲"}),
        ("diet=vegetarian&avoid=peanut", {"麻婆豆腐"}),
    ],
)
def test_filters(client, dishes, query, expected):
    assert set(titles(client.get(f"/recipes/?{query}"))) == expected


def test_it_says_how_many_of_the_matches_are_hidden(member_client, member, dishes):
    member.allergens = ["peanut"]
    member.save()
    response = member_client.get("/recipes/?flavour=麻辣")
    assert titles(response) == ["麻婆豆腐"]
    assert "有 1 道菜没有显示" in response.text


def test_photos_lead_and_repeats_come_last(client, dishes, make_recipe):
    make_recipe("白粥", ["大米"], photo="0" * 32 + ".jpg")
    found = titles(client.get("/recipes/"))
    assert found[0] == "白粥"
    assert sorted(title[-2:] for title in found[-2:]) == ["排骨", "油）"]


def test_other_orders(client, dishes):
    assert titles(client.get("/recipes/?order=newest")) == list(dishes)[::-1]
    quickest = titles(client.get("/recipes/?order=quickest"))
    assert quickest[:2] == ["麻辣豆腐煲", "麻婆豆腐"]


def test_pages_hold_every_recipe_once_and_keep_the_filters(client, make_recipe):
    made = [make_recipe(f"粥{number}", category="主食").title for number in range(PAGE_SIZE + 2)]
    first, second = (client.get("/recipes/", {"category": "主食", "page": page}) for page in (1, 2))
    assert sorted(titles(first) + titles(second)) == sorted(made)
    assert 'href="?category=%E4%B8%BB%E9%A3%9F&amp;page=2"' in first.text
    assert client.get("/recipes/?page=3").status_code == 404


@pytest.mark.parametrize("query", ["page=x", "page=-1", "minutes=" + "9" * 30, "difficulty=²", "order=x", "diet=x"])
def test_a_bad_parameter_is_refused(client, db, query):
    assert client.get(f"/recipes/?{query}").status_code == 400


def test_labels_stay_text(client, make_recipe):
    make_recipe("<b>粥", cuisine='"><i>')
    page = client.get("/recipes/", {"flavour": "<u>", "<s>": "<q>"}).text + client.get("/recipes/").text
    assert not any(tag in page for tag in ("<b>", "<i>", "<u>", "<s>", "<q>"))


def test_an_empty_site_says_what_to_do(client, db):
    assert "还没有菜谱" in client.get("/recipes/").text


def test_the_list_takes_one_query(client, dishes, django_assert_num_queries):
    client.get("/recipes/")
    with django_assert_num_queries(1):
        client.get("/recipes/?avoid=peanut")


def test_a_tap_on_a_category_filters_and_the_scores_open_in_place(page, live_server, dishes):
    page.goto(f"{live_server}/recipes/")
    page.get_by_label("荤菜").tap()
    page.wait_for_url("**/recipes/?category=%E8%8D%A4%E8%8F%9C")
    assert page.locator(".card").count() == 5
    page.get_by_role("heading", name="红烧肉", exact=True).tap()
    page.get_by_text("相似度是怎么算的").tap()
    page.locator("#similar .shares").get_by_text("关键词").first.wait_for()
    assert page.url == f"{live_server}/recipes/{dishes['红烧肉'].pk}/"
