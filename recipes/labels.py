"""These are the names that pages show for a dish's labels, which are stored in Chinese, and for its other facts."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from food.dishes.equipment import stand_ins_by_equipment

Names = dict[str, StrOrPromise]

CATEGORIES: Names = {
    "荤菜": _("Meat dishes"),
    "水产": _("Fish and seafood"),
    "素菜": _("Vegetable dishes"),
    "凉菜": _("Cold dishes"),
    "汤羹": _("Soups"),
    "主食": _("Rice and noodles"),
    "早餐": _("Breakfasts"),
    "小吃": _("Snacks"),
    "甜品": _("Sweets"),
    "烘焙": _("Baked goods"),
    "饮品": _("Beverages"),
    "酱料": _("Sauces"),
}
TECHNIQUES: Names = {
    "炒": _("Stir-fried"),
    "烧": _("Braised"),
    "炖": _("Stewed"),
    "焖": _("Smothered"),
    "蒸": _("Steamed"),
    "煮": _("Boiled"),
    "煎": _("Pan-fried"),
    "炸": _("Deep-fried"),
    "烤": _("Roasted"),
    "烙": _("Griddled"),
    "拌": _("Tossed"),
    "卤": _("Simmered in spices"),
    "腌": _("Pickled"),
    "冻": _("Chilled"),
    "调": _("Mixed"),
}
FLAVOURS: Names = {
    "咸鲜": _("Savoury"),
    "清淡": _("Delicate"),
    "麻辣": _("Hot and numbing"),
    "香辣": _("Fragrant and hot"),
    "酸辣": _("Hot and sour"),
    "酸甜": _("Sweet and sour"),
    "鱼香": _("Fish-fragrant"),
    "酱香": _("Soy-rich"),
    "五香": _("Five-spice"),
    "蒜香": _("Garlicky"),
    "葱香": _("Scallion"),
    "孜然": _("Cumin"),
    "咖喱": _("Curry"),
    "咸甜": _("Sweet and salty"),
    "香甜": _("Sweet"),
    "奶香": _("Creamy"),
}
CUISINES: Names = {
    "家常菜": _("Home cooking"),
    "川菜": _("Sichuan"),
    "粤菜": _("Cantonese"),
    "鲁菜": _("Shandong"),
    "苏菜": _("Jiangsu"),
    "浙菜": _("Zhejiang"),
    "闽菜": _("Fujian"),
    "湘菜": _("Hunan"),
    "徽菜": _("Anhui"),
    "京菜": _("Beijing"),
    "本帮菜": _("Shanghai"),
    "东北菜": _("North-eastern"),
    "西北菜": _("North-western"),
    "云贵菜": _("Yunnan and Guizhou"),
    "鄂菜": _("Hubei"),
    "台湾菜": _("Taiwanese"),
    "日式": _("Japanese"),
    "韩式": _("Korean"),
    "东南亚": _("South-east Asian"),
    "印度": _("Indian"),
    "西式": _("Western"),
}
DIFFICULTIES: dict[int, StrOrPromise] = {
    1: _("Very easy"),
    2: _("Easy"),
    3: _("Takes some care"),
    4: _("Hard"),
    5: _("Very hard"),
}
HEATS: dict[int, StrOrPromise] = {0: _("Not hot"), 1: _("Mildly hot"), 2: _("Hot"), 3: _("Very hot")}
SEASONS: Names = {"spring": _("Spring"), "summer": _("Summer"), "autumn": _("Autumn"), "winter": _("Winter")}
FESTIVALS: Names = {
    "new-year": _("Chinese New Year"),
    "lantern": _("Lantern Festival"),
    "qingming": _("Qingming"),
    "dragon-boat": _("Dragon Boat Festival"),
    "mid-autumn": _("Mid-Autumn Festival"),
    "double-ninth": _("Double Ninth Festival"),
    "winter-solstice": _("Winter solstice"),
    "laba": _("Laba Festival"),
    "christmas": _("Christmas"),
}
OCCASIONS: Names = {
    "with-rice": _("Good with rice"),
    "packed-lunch": _("Packed lunch"),
    "with-drinks": _("With drinks"),
    "guests": _("For guests"),
    **FESTIVALS,
    "birthday": _("Birthday"),
    "breakfast": _("For breakfast"),
    "afternoon-tea": _("Afternoon tea"),
    "late-night": _("Late at night"),
    "snack": _("To nibble"),
    "picnic": _("Picnic"),
    "for-one": _("A meal for one"),
    "weekday": _("Weekday dinner"),
}
EATERS: Names = {"infants": _("For infants"), "children": _("Children like it"), "elderly": _("Suits the elderly")}
EQUIPMENT: Names = {
    "stove": _("Stove"),
    "oven": _("Oven"),
    "rice-cooker": _("Rice cooker"),
    "air-fryer": _("Air fryer"),
    "microwave": _("Microwave"),
    "pressure-cooker": _("Pressure cooker"),
    "blender": _("Blender"),
}
EQUIPMENT_CHOICES: Names = {name: EQUIPMENT[name] for name in stand_ins_by_equipment()}  # what a kitchen may lack
TRAITS: Names = {
    "quick": _("Quick to make"),
    "slow": _("Takes its time"),
    "spicy": _("With chilli"),
    "sweet": _("Sweet"),
    "light": _("Light on the stomach"),
    "lean": _("For slimming"),
    "nourishing": _("Nourishing"),
    "cold": _("Served cold"),
    "soft": _("Easy to chew"),
    "deep-fried": _("Needs deep-frying"),
    "no-stove": _("No stove needed"),
    "demanding": _("Takes skill"),
    "rice-cooker-friendly": _("A rice cooker will do"),
    "air-fryer-friendly": _("An air fryer will do"),
    "acquired-taste": _("An acquired taste"),
    "delicacy": _("A delicacy"),
    "offal": _("Offal"),
    "green": _("With greens"),
    "ready-made": _("From ready-made food"),
    "pureed": _("Puréed"),
    "seasoned": _("Salted or sweetened"),
}
STYLES: Names = {
    "沙拉": _("Salads"),
    "面食": _("Noodles and dumplings"),
    "米饭": _("Rice dishes"),
    "粥": _("Congee"),
    "甜汤": _("Sweet soups"),
    "卤味": _("Braised in master stock"),
    "烧烤": _("Barbecue"),
    "火锅": _("Hot pot"),
    "冰品": _("Ices"),
    "客家菜": _("Hakka"),
    "潮汕菜": _("Teochew"),
    "新疆菜": _("Xinjiang"),
    "泰国菜": _("Thai"),
    "越南菜": _("Vietnamese"),
    "意大利菜": _("Italian"),
    "法国菜": _("French"),
    "墨西哥菜": _("Mexican"),
}
GOALS: Names = {
    "light": _("Losing fat"),
    "high_protein": _("High protein"),
    "low_salt": _("Low salt"),
    "low_sugar": _("Low sugar"),
    "low_purine": _("Low purine"),
}
FACTS: dict[str, Names] = {
    "category": CATEGORIES,
    "technique": TECHNIQUES,
    "flavour": FLAVOURS,
    "cuisine": CUISINES,
    "style": STYLES,
    "equipment": EQUIPMENT,
    "trait": TRAITS,
    "season": SEASONS,
    "suits": EATERS,
    "occasion": OCCASIONS,
    "goal": GOALS,
}
WITHOUT: Names = {"trait:spicy": _("Not hot"), "trait:deep-fried": _("No deep-frying"), "equipment:oven": _("No oven")}
_NAMES = CATEGORIES | TECHNIQUES | FLAVOURS | CUISINES


def fact_label(fact: str) -> str:
    """Return a fact such as `season:winter` in the reader's language. A value that an editor made up stays as it is."""
    attribute, _, value = fact.partition(":")
    return str(FACTS.get(attribute, {}).get(value, value))


def without_label(fact: str) -> str:
    """Return the words for leaving out the dishes that have a fact."""
    return str(WITHOUT.get(fact) or gettext("Not: %(fact)s") % {"fact": fact_label(fact)})


def label_name(value: str) -> str:
    """Return a label in the reader's language. One that the site does not know stays as it is."""
    return str(_NAMES.get(value, value))


def duration_name(minutes: int | None, *, estimated: bool = False) -> str:
    """Return a time as pages write it, such as "1 h 30 min" or "about 20 min", or "" for no time."""
    hours, minutes = divmod(minutes or 0, 60)
    parts = [hours and _("%(hours)d h") % {"hours": hours}, minutes and _("%(minutes)d min") % {"minutes": minutes}]
    time = " ".join(part for part in parts if part)
    return gettext("about %(time)s") % {"time": time} if estimated and time else time
