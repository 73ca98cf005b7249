import pytest

from accounts.tokens import issue_token


def test_pages_cover_the_list_once(ask, dishes):
    pages = [ask(limit=8, offset=offset) for offset in (0, 8, 16, 24)]
    assert {page["count"] for page in pages} == {len(dishes)}
    assert sorted(item["key"] for page in pages for item in page["items"]) == sorted(r.key for r in dishes.values())


def test_search_pages_follow_one_order(titles):
    assert titles(q="肉", limit=2) + titles(q="肉", limit=20, offset=2) == titles(q="肉")


def test_a_recipe_comes_with_its_lines_read(client, make_recipe):
    recipe = make_recipe(
        "蒜蓉虾", ["主料：", "蝦3-4隻（去壳）", "盐、叁峇各半勺"], ["加蚝油。"], url="https://example.org/1"
    )
    found = client.get(f"/api/v1/recipes/{recipe.pk}").json()
    assert found["ingredients"][0] == {
        "text": "蝦3-4隻（去壳）",
        "name": "蝦",
        "quantity": 3,
        "quantity_max": 4,
        "unit": "隻",
        "note": "去壳",
        "food": "虾",
        "recognised": True,
        "optional": False,
    }
    assert [(line["name"], line["quantity"]) for line in found["ingredients"][1:]] == [("盐", 0.5), ("叁峇", 0.5)]
    assert {"crustacean", "mollusc", "allium"} <= set(found["contains"])
    assert (found["unrecognised"], found["steps"]) == (["叁峇"], ["加蚝油。"])
    assert (found["url"], found["source_url"]) == (f"/recipes/{recipe.pk}/", "https://example.org/1")


def test_a_callers_own_restrictions_apply(client, dishes, make_member):
    member = make_member("allergic", allergens=["crustacean"])
    by_token = client.get("/api/v1/recipes?q=虾", headers={"Authorization": f"Bearer {issue_token(member, 'phone')}"})
    client.force_login(member)
    for response in (by_token, client.get("/api/v1/recipes?q=虾")):
        assert (response.json()["count"], response.json()["hidden"]) == (0, 1)


@pytest.mark.parametrize(
    ("address", "status", "named"),
    [
        ("recipes?limit=101", 422, "limit"),
        ("recipes?offset=-1", 422, "offset"),
        (f"recipes?offset={10**30}", 422, "offset"),
        ("recipes?minutes=soon", 422, "minutes"),
        (f"recipes?q={'肉' * 101}", 422, "100"),
        ("recipes?diet=paleo", 400, "paleo"),
        (f"recipes?have={'盐、' * 101}", 400, "100"),
        (f"recipes?have={'a' * 201}", 400, "200"),
        ("recipes/abc", 422, "id"),
        (f"recipes/{10**30}", 404, "detail"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_with_its_cause(client, db, address, status, named):
    response = client.get(f"/api/v1/{address}")
    assert response.status_code == status
    assert named in response.text


def test_an_empty_catalogue_lists_nothing(client, db):
    for query in ("", "q=mpdf 不辣", "q=红绕肉", "have=鸡蛋"):
        assert client.get(f"/api/v1/recipes?{query}").json()["items"] == []
