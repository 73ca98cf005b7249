"""Fill an empty site of release 0.1.0 with what its users could store. write_files.sh runs this with that release."""

from datetime import date
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.utils import timezone
from PIL import Image
from recipes.commands import prepare_site

from accounts import feedback, tokens
from accounts.models import ApiToken, Member
from kitchen.menu.changes import add_dish
from kitchen.models import Companion, Household
from kitchen.shopping import changes
from kitchen.shopping.listing import shopping_list
from kitchen.shopping.ticks import set_tick
from recipes.models import CustomWord, Food, Recipe, StopWord, SynonymGroup
from recommender.index.current import current_catalogue
from recommender.models import Attribute

MONDAY, TUESDAY = date(2027, 1, 4), date(2027, 1, 5)
PASSWORD = "red-braised-pork"

timezone.localdate = lambda: MONDAY
prepare_site()

with TemporaryDirectory() as folder:
    for colour in ("red", "green"):
        Image.new("RGB", (16, 12), colour).save(f"{folder}/{colour}.png")
    Path(folder, "recipes.jsonl").write_bytes(Path("recipes.jsonl").read_bytes())
    call_command("import_recipes", f"{folder}/recipes.jsonl")
ids = dict(Recipe.objects.values_list("title", "pk"))

# An editor changes one recipe, deletes another, and works on the dictionaries.
greens = Recipe.objects.get(title="清炒菠菜")
greens.notes = "编辑补充：先焯水。"
greens.save()
Recipe.objects.get(title="被删的菜").delete()
Food.objects.create(name="外婆秘酱", names=["秘酱"], role="seasoning", aisle="seasonings", contains=["sesame"])
tofu = Food.objects.get(name="豆腐")
tofu.names.append("白玉方")
tofu.save()
Food.objects.get(name="榴莲").delete()
CustomWord.objects.create(word="锅气十足", tag="a")
StopWord.objects.create(word="家传")
SynonymGroup.objects.create(words=["打边炉", "涮锅子"], weight=0.8)
steps = Attribute.objects.get(name="steps")
steps.weight = 0.77
steps.save()

Member.objects.create_superuser("admin", password=PASSWORD)
editors = Group.objects.get(name="Editors")
editors.permissions.remove(Permission.objects.get(codename="delete_recipe"))
Member.objects.create_user("editor", password=PASSWORD, is_staff=True).groups.add(editors)

cook = Member.objects.create_user(
    "cook",
    "cook@example.org",
    PASSWORD,
    flavours=["麻辣"],
    cuisines=["川菜"],
    loved_foods=["豆腐"],
    disliked_foods=["香菜"],
    allergens=["peanut"],
    avoided_foods=["羊肉"],
    pantry=["花椒"],
    lacking=["糖"],
    age_band="35-44",
    gender="female",
    region="south-west",
    occupation="office",
)
feedback.rate(cook, ids["麻婆豆腐"], 5)
feedback.set_mark(cook, ids["麻婆豆腐"], "favourite", True)
feedback.set_mark(cook, ids["白灼虾"], "refused", True)
feedback.pick_dishes(cook, {ids["番茄炒蛋"]})
feedback.record_cooking(cook, ids["麻婆豆腐"], date(2026, 12, 20), "太咸，下次少放豆瓣酱")
ApiToken.objects.create(member=cook, name="phone", digest=tokens._digest("zw_token-of-the-cook"))

Household.objects.create(member=cook, people=3, soup=True, lunches=True, shopping_token="link-of-the-cook")
Companion.objects.create(member=cook, name="外婆", allergens=["crustacean"], disliked_foods=["苦瓜"])
Companion.objects.create(member=cook, name="表弟", diet="vegetarian", regular=False)
add_dish(cook, MONDAY, "lunch", ids["清炒菠菜"])
feedback.record_cooking(cook, ids["清炒菠菜"], MONDAY)
add_dish(cook, MONDAY, "dinner", ids["麻婆豆腐"])
add_dish(cook, TUESDAY, "dinner", ids["番茄炒蛋"])
changes.add_recipe(cook, ids["秘酱拌黄瓜"], Fraction(2))
changes.add_lines(cook, ["厨房纸", "洗洁精"])
for item in shopping_list(cook, current_catalogue()).items:
    if item.name in {"番茄", "厨房纸"}:
        set_tick(cook, item.seal, True)

# A second member, whose rows must stay apart from the first's.
neighbour = Member.objects.create_user("neighbour", password=PASSWORD, diet="vegetarian")
Companion.objects.create(member=neighbour, name="邻居的孩子")
add_dish(neighbour, MONDAY, "dinner", ids["秘酱拌黄瓜"])
changes.add_lines(neighbour, ["猫粮"])
