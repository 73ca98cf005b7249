"""One ingredient list from HowToCook's two: the foods and tools to have, and the amounts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from food.lexicon import Lexicon
from recipes.formats.lists import AMOUNT, split_items
from recipes.formats.outline import Block

_NOTE = re.compile(r"[（(][^（()）]*[）)]?|\[[^\[\]]*\]|—.*")
_EMOJI = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]")
_TOOL = re.compile(
    r"(?:[锅刀碗盘盆杯勺铲器机箱炉纸膜筛刷碟盅臼砵夹杖秤称罐煲杵铛篦筷布]子?"
    r"|模具|牙签|竹签|[砧案面刮]板|[筛滤]网|笊篱|[蒸烤]架|蒸笼|笼[屉垫]|簸箕|温度计|秒表|手套|吸管"
    r"|(?:裱花|保鲜|密封|过滤)袋|灶台?|明火|[锅用]盖|工具|^汤匙)(?:[一两]?[个把双块口]|若干)?$"
)
_LABEL = re.compile(
    r"^(?:主料|辅料|配料|原料|调料|调味料|炒料|全香料|香料包|其他调味料|其他配料|必备|工具|[（(]可选[）)])\s*[:：]\s*"
)
_OPTIONAL = re.compile(r"^(?:可选[:：]|\[可选\])\s*(.+)")
_ADVICE = re.compile(
    r"^(?:注意?|备注)[:：]|^(?:一般|如果|根据|当(?!归)|单人|作为|一碗|一个水饺|每份原料|基于|1 .匙 =|\d [寸人])"
    r"|时间 ?T|！！|^（[^（）]*）$"
)
_GROUP_NAME = re.compile("[主辅配原小材香调]料|调味[料品]|食材|其他(?:调味料|配料)")
_PER_PERSON = re.compile(r"\s*/\s*人")
_BOILERPLATE = re.compile(
    r"每次制作前需?要?确定计划做几份。?|使用上述条件.*|^(?:每份|总量|一份|原料|工具|食材|调味料)\s*[:：]?$"
)
# Amounts are formulas in the number of portions; the record holds one portion.
_FORMULAS = [
    (re.compile(rf"份数\s*\*\s*|\s*\*\s*份数|\s*/\s*per\b|{_PER_PERSON.pattern}|[，,]?\s*向[上下]取整"), ""),
    (re.compile(r"^(\D+?)\s*(?:的?用量(?:通常来说)?为[:：]?|(?:的?数量|总量|量)?\s*=)\s*"), r"\1 "),
    (re.compile(r"[。，、；]$|（）"), ""),
    (re.compile(r"\s+"), " "),
]


class Ingredients(NamedTuple):
    lines: list[str]
    tools: list[str]
    advice: list[str]  # sentences that stood among them


class _Food(NamedTuple):
    line: str
    name: str
    keys: frozenset[str]
    kinds: frozenset[str]  # the keys, and all that are broader

    @classmethod
    def of(cls, line: str, lexicon: Lexicon) -> "_Food":
        name = _NOTE.sub("", line).strip()
        keys = frozenset(
            key for piece in re.split("[、，,+/或和]| or ", name) for key in _leading_foods(piece, lexicon)
        )
        word = re.split(r"[\s:：，\d]", name)[0] if AMOUNT.search(name) else name
        return cls(line, word or name, keys, keys.union(*map(lexicon.ancestors, keys)))

    def closeness(self, measured: "_Food") -> int:
        """How surely a listed food is the measured one; 0 for not at all."""
        if self.name == measured.name:
            return 4
        if not (self.keys and measured.keys):
            return int(bool(self.name and measured.name) and (self.name in measured.line or measured.name in self.name))
        if len(self.keys) > 1 and not re.search("或|/|or", self.name):  # 葱姜蒜 is more than any one of them
            return int(self.keys <= measured.kinds)
        return 3 if self.keys & measured.keys else 2 * bool(self.keys & measured.kinds or self.kinds & measured.keys)


def _leading_foods(text: str, lexicon: Lexicon) -> list[str]:
    """Those of the first word that names any: 盐 猪肉斤数 * 6 克 is salt, not pork."""
    by_word = ([found.food.key for found in lexicon.find(word) if found.food.edible] for word in text.split())
    return next(filter(None, by_word), [])


def is_per_person(amounts: list[Block]) -> bool:
    return any(_PER_PERSON.search(block.text) for block in amounts if block.kind == "item")


def read_ingredients(listed: list[Block], amounts: list[Block], lexicon: Lexicon) -> Ingredients:
    """The lines with amounts, then the listed foods that have none. A listed food's note goes to its amount."""
    measured, named = _sort(amounts, split=False), _sort(listed, split=True)
    lines, unmeasured = measured.lines, []
    free = {place: _Food.of(line, lexicon) for place, line in enumerate(lines) if not line.endswith("：")}
    covered = {key for food in free.values() for key in food.kinds}
    for food in (_Food.of(line, lexicon) for line in named.lines if not line.endswith("：")):
        if closeness := {place: close for place, other in free.items() if (close := food.closeness(other))}:
            place = max(closeness, key=closeness.__getitem__)
            lines[place] = _with_note(lines[place], food, free.pop(place))
        elif not _GROUP_NAME.fullmatch(food.name):
            is_said = food.keys <= covered if food.keys else any(food.name in line for line in lines)
            unmeasured += [] if is_said else [food.line]
    if unmeasured and any(line.endswith("：") for line in lines):
        lines.append("其他：")
    tools = list(dict.fromkeys(named.tools + measured.tools))
    return Ingredients([*lines, *dict.fromkeys(unmeasured)], tools, named.advice + measured.advice)


def _sort(blocks: list[Block], *, split: bool) -> Ingredients:
    found, group, above = Ingredients([], [], []), "", ""
    blocks = _with_choices_joined(blocks)
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        text = " ".join(_EMOJI.sub("", block.text).split())
        if _opens_group(text, block, following, is_amounts=not split):
            group = re.sub(r"^（(.*)）$", r"\1", text.strip(":： "))
            if "工具" not in group and not _BOILERPLATE.search(group) and not re.search("[份人]|分量", group):
                found.lines.append(f"{group}：")
        elif block.kind == "paragraph" or _ADVICE.search(text):
            found.advice.append("" if re.search("[份人]", text) and len(text) < 45 else _BOILERPLATE.sub("", text))
        elif "介绍" in group or (block.level > 1 and re.match(r"\d 寸", above)):  # the same cake in other sizes
            found.advice.append(text)
        else:
            for line in _lines(text, split=split, optional="可选" in group and split):
                is_tool = _is_tool(line) or ("工具" in group and "料" not in group)
                (found.tools if is_tool else found.lines).append(line)
        above = text
    return found._replace(lines=_without_empty_groups(found.lines))


def _with_choices_joined(blocks: list[Block]) -> list[Block]:
    """酒（任选其一） over three measured items is one thing to buy."""
    joined: list[Block] = []
    choice = 0  # the level of the item whose choices are being read
    for block in blocks:
        if not (choice and block.kind == "item" and block.level > choice and AMOUNT.search(block.text[:12])):
            choice = block.level if block.kind == "item" and "任选其一" in block.text else 0
            joined.append(block)
        else:
            text = block.text if "任选其一" in joined[-1].text else f"{joined[-1].text}（或{block.text}）"
            joined[-1] = replace(joined[-1], text=text)
    return joined


def _opens_group(text: str, block: Block, following: Block | None, *, is_amounts: bool) -> bool:
    if block.kind == "heading":
        return True
    is_short = 0 < len(_NOTE.sub("", text)) <= 12 and not re.search("[，。]", _NOTE.sub("", text))
    has_items = following is not None and following.kind == "item" and following.level > block.level
    is_label = block.kind == "paragraph" or bool(re.search("[料分具汁品:：儿]$|可选", _NOTE.sub("", text) or text))
    is_label |= is_amounts and not AMOUNT.search(text) and "（" not in text
    return (is_short or text.startswith("（")) and has_items and is_label


def _lines(text: str, *, split: bool, optional: bool) -> Iterator[str]:
    if marked := _OPTIONAL.match(text):
        text, optional = marked[1], True
    bare = _NOTE.sub("", text := _LABEL.sub("", text))
    is_several = split and not AMOUNT.search(bare) and not re.search("[:：。]|参见", bare)
    for line in split_items(text.replace(" + ", "、")) if is_several else [text]:
        for pattern, replacement in _FORMULAS:
            line = pattern.sub(replacement, line).strip()
        if line:
            yield f"{line}（可选）" if optional and "可选" not in line else line


def _is_tool(line: str) -> bool:
    """By the name's last character: 蒸锅 and 32 厘米的炒锅一个 are tools, 火锅底料 and 料酒 1 勺 are not."""
    name = re.sub(r"^\d+ 个 ?|^\d+°C ", "", _NOTE.sub("", line)).strip()
    name = name.rpartition("的")[2] if name[:1].isdigit() or name.startswith(("直径", "一个容量")) else name
    first = re.split(r"[\s，,、+:：]", name.strip())[0]
    return bool(_TOOL.search(first)) and not re.search(r"[\d一两半][大小汤茶]?[勺杯碗罐盆]$|昆布", first)


def _with_note(line: str, listed: _Food, measured: _Food) -> str:
    """A narrower name and alternatives are kept: 花生油 says more than 食用油 to someone with an allergy."""
    notes = [note.strip("（()）— ") for note in _NOTE.findall(listed.line)]
    if _NOTE.search(line):
        notes = [note for note in notes if re.search("可选|[或替]", note) and not re.search("可选|[或替]", line)]
    if not listed.keys <= measured.kinds:
        notes.insert(0, listed.name)
    fresh = [note for note in notes if note and note not in line and not ("可选" in note and "可选" in line)]
    return f"{line}（{'，'.join(fresh)}）" if fresh else line


def _without_empty_groups(lines: list[str]) -> list[str]:
    pairs = zip(lines, [*lines[1:], "："], strict=False)
    return [line for line, following in pairs if not (line.endswith("：") and following.endswith("："))]
