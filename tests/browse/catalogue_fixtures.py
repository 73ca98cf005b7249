import pytest

from recipes.models import Recipe
from recipes.revisions import advance

DISHES = {
    "西红柿炒鸡蛋": ["西红柿2个", "鸡蛋3个", "盐", "油"],
    "番茄牛肉蛋花汤": ["番茄1个", "牛肉100克", "鸡蛋1个", "香菜少许"],
    "麻婆豆腐": ["豆腐1块", "肉末50克", "郫县豆瓣酱1勺", "辣椒粉"],
    "皮蛋豆腐": ["皮蛋2个", "豆腐1盒", "生抽"],
    "宫保鸡丁": ["鸡胸肉300克", "花生米50克", "干辣椒"],
    "香菇滑鸡": ["鸡腿2个", "香菇5朵", "姜"],
    "鱼香肉丝": ["肉丝200克", "木耳", "泡椒"],
    "清蒸鲈鱼": ["鲈鱼1条", "葱", "姜"],
    "白灼虾": ["虾500克", "姜"],
    "家常红烧肉": ["五花肉500克", "冰糖20克", "老抽"],
    "青椒肉丝": ["肉丝200克", "青椒2个", "盐", "香菜（可不放）"],
    "酸辣土豆丝": ["土豆2个", "干辣椒", "醋"],
    "地三鲜": ["土豆1个", "茄子1个", "青椒1个", "花生油"],
    "蛋炒饭": ["米饭1碗", "鸡蛋2个", "火腿或培根"],
    "奶茶": ["红茶5克", "牛奶200毫升"],
    "茶叶蛋": ["鸡蛋6个", "茶叶10克"],
    "无骨鸡爪": ["鸡爪500克", "叁峇2勺"],
    "Graham Cracker Pie": ["2 cups graham crackers", "1/2 cup butter"],
    "Baked Ham": ["1 ham", "1 cup honey"],
}
LABELS = {"麻婆豆腐": {"cuisine": "川菜", "minutes": 20}, "宫保鸡丁": {"cuisine": "川菜", "minutes": 35}}


@pytest.fixture
def dishes(db):
    revision = advance("recipes")
    recipes = [
        Recipe(title=title, ingredients=lines, revision=revision, **LABELS.get(title, {}))
        for title, lines in DISHES.items()
    ]
    return {recipe.title: recipe for recipe in Recipe.objects.bulk_create(recipes)}


@pytest.fixture
def ask(client, dishes):
    """The API's answer to a list request."""

    def ask(**parameters):
        response = client.get("/api/v1/recipes", parameters)
        assert response.status_code == 200, response.text
        return response.json()

    return ask


@pytest.fixture
def titles(ask):
    return lambda **parameters: [item["title"] for item in ask(**parameters)["items"]]
