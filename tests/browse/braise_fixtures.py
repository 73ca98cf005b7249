import pytest


@pytest.fixture
def dishes(make_recipe):
    """Return the recipes by title."""
    braise = ["五花肉焯水，炒糖色，加水小火炖一小时。"]
    pork = {"category": "荤菜", "technique": "烧", "minutes": 90, "difficulty": 3}
    hot = {"flavour": "麻辣", "cuisine": "川菜"}
    recipes = [
        make_recipe("红烧肉", ["五花肉500克", "冰糖", "生抽"], braise, key="pork", **pork),
        make_recipe("家常红烧肉（不放油）", ["五花肉1斤", "冰糖"], braise, **pork),
        make_recipe("土豆红烧肉", ["五花肉", "土豆", "冰糖"], braise, **pork),
        make_recipe("红烧排骨", ["排骨", "冰糖", "生抽"], ["排骨焯水，炒糖色，小火炖。"], key="ribs", **pork),
        make_recipe("简单红烧排骨", ["排骨", "冰糖"], ["排骨焯水，小火炖。"], **pork),
        make_recipe("麻婆豆腐", ["豆腐", "豆瓣酱", "花椒"], ["炒香豆瓣酱，下豆腐烧透。"], minutes=20, **hot),
        make_recipe("麻辣豆腐煲", ["豆腐", "豆瓣酱", "花生米", "花椒粉"], ["豆腐加豆瓣酱烧透。"], tags=["下饭"], **hot),
    ]
    return {recipe.title: recipe for recipe in recipes}
