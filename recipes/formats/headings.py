"""Which field of a recipe a heading stands for: a table's column, a JSON key, a note's section."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from common.messages import BadInputError, gettext_noop
from food.text.normalise import normalise
from recipes.formats.record import FIELDS

IGNORE = "ignore"

# Simplified, lower case, without spaces or underscores. 序号 is no id: it changes when a row is inserted.
_WHOLE = {
    "id": "id key recipeid menuid menusid 编号 菜谱id 菜谱编号 食谱编号",
    "title": "title name recipename recipetitle dishname dish 菜名 名字 名称 标题 菜谱名 菜谱名称 食谱名 食谱名称 "
    "菜品 菜品名 菜品名称 菜肴名称 料理名称",
    "description": "description summary intro introduction desc 简介 描述 介绍 摘要",
    "ingredients": "ingredients ingredient ingredientlist recipeingredient recipeingredients 食材 用料 原料 材料 "
    "详细食材 食材明细 食材清单 原材料 所需食材 所需材料 配方",
    "amounts": "amount amounts quantity qty 用量 数量",  # of the ingredients, in a column of their own
    "units": "unit units 单位",
    "steps": "steps step directions instructions method preparation recipeinstruction recipeinstructions 做法 作法 "
    "步骤 方法 操作 制作方法 制作步骤 烹饪步骤 烹饪方法 做法步骤 制作过程 操作步骤 制法 制作",
    "notes": "notes note tips 备注 小贴士 贴士 小窍门 小技巧 技巧 提示 注意 注意事项 附加内容",
    "flavour": "flavour flavor taste 口味 味道 味型",
    "technique": "technique cookingmethod 工艺 烹饪工艺 烹饪方式 烹调方法",
    "cuisine": "cuisine recipecuisine 菜系",
    "category": "category course recipecategory 分类 类别 类型",
    "tags": "tags tag keywords categories 标签 关键词 关键字",
    "minutes": "minutes time totaltime totalminutes duration timerequired 时间 耗时 用时 总时间 时长 制作时间 所需时间",
    "prep_minutes": "preptime preparationtime prepminutes 准备时间",
    "cook_minutes": "cooktime cookingtime cookminutes 烹饪时间 烹调时间",
    "difficulty": "difficulty 难度 难易度 烹饪难度 预估烹饪难度",
    "servings": "servings serves yield yields portions 份量 分量 份数 人数 人份",
    "source": "source sourcename 来源 出处",
    "url": "url link sourceurl 网址 链接 连结 原文链接 具体做法链接",
    "author": "author sourceauthor 作者",
    "licence": "licence license 许可 许可证 授权",
    "photo": "photo image images picture pictures imageurl photourl img "
    "图片 照片 封面 图片链接 图片地址 图片路径 图片相对路径",
    "step_photos": "stepphotos",
    "inferred": "inferred",
}
# Parts of the ingredient list, which are joined.
_PARTS = "主料 主食材 主材料 辅料 副料 配料 调料 调味料 调味 佐料 腌料 mainingredients seasoning seasonings"
# These stand in only when no other column gives the field.
_SPARE = {"title": "recipe 菜谱 食谱", "ingredients": "预览食材"}

TARGETS = tuple(dict.fromkeys([*FIELDS, *_WHOLE]))
_JOINED = {"ingredients", "amounts", "units", "steps", "tags", "notes"}  # several columns may fill these
_HOURS = re.compile(r"[(\[](?:小时|h|hrs?|hours?)[)\]]")


class Meaning(NamedTuple):
    field: str
    rank: str  # whole, part or spare


_MEANINGS = (
    {field.replace("_", ""): Meaning(field, "whole") for field in FIELDS}
    | {name: Meaning(field, "whole") for field, names in _WHOLE.items() for name in names.split()}
    | {name: Meaning("ingredients", "part") for name in _PARTS.split()}
    | {f"{name}用量": Meaning("amounts", "part") for name in (*_PARTS.split(), "食材", "原料", "材料")}
    | {name: Meaning(field, "spare") for field, names in _SPARE.items() for name in names.split()}
)


class UnclearColumnsError(BadInputError):
    """The user must say what the columns hold."""

    headings: Sequence[str] = ()

    def among(self, headings: Sequence[str]) -> "UnclearColumnsError":
        self.headings = headings
        return self


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> Meaning | None:
    """“Recipe Name”, “时间（分钟）” and “步骤2” are all understood."""
    name = re.sub(r"[(\[].*[)\]]|[\W_]", "", normalise(heading[:60]))
    if name in _MEANINGS:
        return _MEANINGS[name]
    numbered = _MEANINGS.get(name.rstrip("0123456789"))
    return Meaning(numbered.field, "part") if numbered and numbered.field in _JOINED else None


def counts_hours(heading: str) -> bool:
    return bool(_HOURS.search(normalise(heading)))


def map_headings(headings: Sequence[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """The positions of the columns that fill each field. `chosen` is the user's word, by heading, and wins."""
    chosen = {normalise(heading).strip(): field for heading, field in chosen.items()}
    mapped: dict[str, list[int]] = defaultdict(list)
    known: dict[str, dict[int, str]] = defaultdict(dict)
    for position, heading in enumerate(headings):
        if field := chosen.get(normalise(heading).strip()):
            mapped[field].append(position)
        elif meaning := meaning_of(heading):
            known[meaning.field][position] = meaning.rank
    for field, ranks in known.items():
        mapped[field] = sorted(mapped[field] + _unchosen(field, ranks, headings, is_chosen=bool(mapped[field])))
    mapped.pop(IGNORE, None)
    for field, positions in mapped.items():
        if len(positions) > 1 and field not in _JOINED:
            raise _rivals(field, positions, headings)
    return dict(mapped)


def _unchosen(field: str, ranks: dict[int, str], headings: Sequence[str], *, is_chosen: bool) -> list[int]:
    whole, parts, spare = ([place for place in ranks if ranks[place] == rank] for rank in ("whole", "part", "spare"))
    if is_chosen:
        return parts
    if len(whole) > 1 and field not in {"tags", "notes"}:
        whole = [place for place in whole if headings[place] == field] or whole  # the record's own name is no guess
        if len(whole) > 1:
            raise _rivals(field, whole, headings)
    return whole + parts or spare[:1]


def _rivals(field: str, positions: list[int], headings: Sequence[str]) -> UnclearColumnsError:
    return UnclearColumnsError(
        gettext_noop(
            "The columns %(columns)s could each be “%(field)s”. "
            "Choose one in the preview, or with --column %(first)s=%(field)s."
        ),
        columns=", ".join(headings[position] for position in positions),
        first=headings[positions[0]],
        field=field,
    ).among(headings)
