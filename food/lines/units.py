"""Kitchen units under all their spellings, and exact conversion between them."""

import re
from fractions import Fraction
from typing import NamedTuple

from food.text.normalise import HAN, normalise


class Unit(NamedTuple):
    """`size` is in grams for the dimension "mass" and in millilitres for "volume".

    A unit of no agreed size (个, 勺, 碗, can) is a dimension of its own.
    """

    name: str
    dimension: str
    size: Fraction = Fraction(1)


# The first spelling names the unit. 斤, 两 and 钱 are the mainland's; spoons and the cup are those of US food labels.
_MEASURED = {
    "mass": {
        "克 g 公克 gr gram grams gramme grammes": "1",
        "千克 kg 公斤 ㎏ kgs kilo kilos kilogram kilograms": "1000",
        "毫克 mg ㎎": "0.001",
        "斤 市斤": "500",
        "台斤": "600",
        "两": "50",
        "钱": "5",
        "oz ounce ounces 盎司 安士": "28.349523125",
        "lb lbs pound pounds 磅": "453.59237",
    },
    "volume": {
        "毫升 ml cc c.c. c.c ㏄ ㎖ milliliter milliliters millilitre millilitres": "1",
        "升 l 公升 liter liters litre litres": "1000",
        "cl": "10",
        "dl": "100",
        "茶匙 小勺 小匙 茶勺 小茶匙 t ts tsp tsps teaspoon teaspoons": "5",
        "汤匙 大勺 大匙 汤勺 大汤匙 餐匙 tbsp tbsps tb tbs tbl tablespoon tablespoons": "15",
        "fl_oz fl._oz fluid_ounce fluid_ounces": "30",
        "cup cups c 量杯": "240",
        "pint pints 品脱": "480",
        "quart quarts qt 夸脱": "960",
        "gallon gallons 加仑": "3840",
    },
}
_COUNTED_CHINESE = """
    勺/勺子/匙/匙子/调羹/匙羹/羹/汤羹 瓷勺 饭勺 炒勺 铁勺 圆勺 咖啡勺/咖啡匙 甜品勺 杯/杯子 纸杯 米杯 茶杯 酒杯 碗 饭碗
    汤碗 盖/瓶盖 个 只 枚 颗 粒 根 条 片 块 段 节 截 瓣/辨 头 朵 棵 株 把 束 捆 扎 撮 捏 抓 滴 张 卷 支 枝 串 尾 对
    副 份 人份 包 袋 盒 罐 瓶 听 桶 盘 碟 盆 盅 锅 壶 板 排 扇 坨 团 球 圈 管 件 套 筒 杆 打 元 块钱
    穗 捧 缕 摞 锭 双 味匙 拉罐/易拉罐 盏 具 付 格 牙 砖 铲 台 边 堆 厘米/cm/公分
"""
_COUNTED_ENGLISH = (
    "bag bar block bottle box bulb bunch can carton clove container cube dash drop ear envelope handful head jar knob "
    "link pack package packet piece pinch pouch rib sachet scoop sheet slice splash sprig square stalk stick "
    "strip tin tub tube"
)
_CHINESE_SIZES = "小大中满平整薄厚细粗"
_ENGLISH_SIZES = "small|medium|large|big|thin|thick|heaping|heaped|level|rounded|scant|generous"


def _all_units() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for group in _COUNTED_CHINESE.split():
        spellings = group.split("/")
        units |= dict.fromkeys(spellings, Unit(spellings[0], spellings[0]))
    for name in _COUNTED_ENGLISH.split():
        units |= dict.fromkeys((name, name + ("es" if name.endswith(("h", "x")) else "s")), Unit(name, name))
    units |= dict.fromkeys(("loaf", "loaves"), Unit("loaf", "loaf"))
    for dimension, sizes in _MEASURED.items():
        for group, size in sizes.items():
            spellings = [spelling.replace("_", " ") for spelling in group.split()]
            units |= dict.fromkeys(spellings, Unit(spellings[0], dimension, Fraction(size)))
    return units


def _any_of(spellings: list[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


UNITS = _all_units()
UNIT = (
    f"(?:[{_CHINESE_SIZES}]{{0,3}}(?:{_any_of([name for name in UNITS if not name.isascii()])})"
    f"|(?=[a-z])(?:(?:{_ENGLISH_SIZES}) )?(?:{_any_of([name for name in UNITS if name.isascii()])})(?![a-z])"
    f"|(?<=[0-9])(?:g|ml)(?=[a-z]{{1,8}}[{HAN}]))"  # 50gBBQ酱
)


def unit_of(written: str) -> Unit:
    """The unit that a line wrote. An unlisted one (小把, or none at all) converts only to itself."""
    name = "tbsp" if written == "T" else normalise(written).strip()  # in English recipes t is the teaspoon
    return UNITS.get(name) or Unit(name, name)


def is_measure(unit: str) -> bool:
    """Return whether a unit is a weight or a volume of agreed size."""
    return unit_of(unit).dimension in ("mass", "volume")


def convert(quantity: Fraction, source: str, target: str) -> Fraction | None:
    """`quantity` of the unit `source` in the unit `target`, or None if they measure different things."""
    old, new = unit_of(source), unit_of(target)
    return quantity * old.size / new.size if old.dimension == new.dimension else None
