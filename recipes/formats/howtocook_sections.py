"""Sort the blocks of a HowToCook list into foods, tools and sentences of advice."""

import re
from dataclasses import dataclass, field

from common.fixtures import any_of
from food.lexicon import Lexicon
from food.lines.amounts import find_amounts
from food.lines.ingredients import read_line
from food.text.normalise import HAN, normalise
from recipes.formats.howtocook_formulas import Formulas
from recipes.formats.howtocook_items import (
    WORDS,
    Clause,
    ListedFood,
    further_amounts,
    read_item,
    split_clauses,
    take_amount_from_notes,
)
from recipes.formats.outline import Block

LONGEST_ITEM = 500  # characters; anything longer is prose
_LONGEST_HEADING = 12
_LONGEST_UNKNOWN_NAME = 8

_EMOJI = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]")
_BRACKETS = re.compile(r"\([^()]*\)?")
_LABEL = re.compile(rf"(?:{any_of(WORDS['labels'])}|(?P<optional>\(?可选\)?)) ?: ?|(?P<marked>\[可选\]) ?")
_GROUP_NAME = re.compile(any_of(WORDS["labels"]))
_OPTIONAL_GROUP = re.compile(any_of(WORDS["optional_groups"]))
_HEADING_END = re.compile(r"[料分具汁品:儿]$|可选")
_BARE_HEADING = re.compile(rf"[{HAN}]{{1,{_LONGEST_HEADING}}}:")
_AROUND_HEADING = re.compile(r"^（(.*)）$|^调?(?:1 份|一个)")
_NO_GROUP = re.compile(r"[份人]|分量|总量|需要|^(?:所需|必须|必备)?(?:原料|材料|食材)$")
_TOOL = re.compile(rf"{any_of(WORDS['tool_endings'])}子?$")
_ADVICE = re.compile(
    rf"{any_of(WORDS['advice_openers'])}|\([^()]*\)$|1 .匙 ?=|[^(]*{any_of(WORDS['advice_words'])}"
    r"|[^(]* (?:[a-z][a-z0-9] ?[:=]|: [^ ]+ : )"  # it defines a symbol, or gives a ratio
)
_OTHER_SIZE = re.compile(r"[0-9]{1,2} ?寸")
_METHOD = re.compile(r"方[法案]([一二三四1-4]) ?: ?")
_RATIO = re.compile(r"[0-9] : [0-9] ")
_SERVING = re.compile(rf"(?:作为[{HAN}]{{2}},)?[0-9] ?人 ?[0-9一] ?顿")


@dataclass
class Section:
    """A section holds what was read from one of a dish's two lists."""

    entries: list[ListedFood] = field(default_factory=list)
    tools: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)


class SectionReader:
    """This reads the blocks of a list in order, keeping track of the group that they stand in."""

    def __init__(self, lexicon: Lexicon, formulas: Formulas, *, is_measured: bool) -> None:
        self._lexicon, self._formulas, self._is_measured = lexicon, formulas, is_measured
        self._section = Section()
        self._heading, self._heading_level, self._is_optional = "", 0, False
        self._advice_level = 0  # items nested deeper than this only explain the one above them

    def read(self, blocks: list[Block]) -> Section:
        """Return the foods, tools and advice of the blocks."""
        for place, block in enumerate(blocks):
            text = " ".join(_EMOJI.sub("", block.text).split(" ")).strip()
            level = block.level if block.kind == "item" else 0
            if level <= self._advice_level:
                self._advice_level = 0
            if level and level <= self._heading_level:
                self._start_group("", 0)
            if text:
                self._add(text, block, _nested(blocks, place))
        return self._section

    def _add(self, text: str, block: Block, nested: list[Block]) -> None:
        folded = normalise(text)
        has_amounts = any(find_amounts(each.text[:16], self._lexicon) for each in nested)
        if self._advice_level or "介绍" in self._heading:
            self._section.advice.append(text)
        elif block.kind == "heading" or (nested and self._is_heading(folded, block, has_amounts=has_amounts)):
            self._start_group(text, block.level if block.kind == "item" else 0)
        elif block.kind == "item" and _BARE_HEADING.fullmatch(folded) and not nested:
            self._start_group(text, 0)
        elif block.kind == "paragraph" or len(text) > LONGEST_ITEM or _OTHER_SIZE.match(folded):
            self._section.advice.append(text)
            self._is_optional |= bool(nested and not self._is_measured and _OPTIONAL_GROUP.search(folded))
            self._advice_level = block.level if block.kind == "item" else 0
        elif "任选其一" in text and has_amounts:
            self._add_item("，或".join(each.text.partition("+")[0] for each in nested))
            self._advice_level = block.level
        elif _ADVICE.match(folded) or _SERVING.match(folded):
            self._section.advice.append(self._formulas.work_out(text))
            self._advice_level = 0 if has_amounts else block.level
        else:
            self._add_item(text)
            self._advice_level = 0 if has_amounts else block.level

    def _is_heading(self, folded: str, block: Block, *, has_amounts: bool) -> bool:
        """Return whether a paragraph, or an item with others nested under it, names a group."""
        bare = _BRACKETS.sub("", folded).strip() or folded
        if len(bare) > _LONGEST_HEADING or re.search(
            "[,。]|任选其一", bare if block.kind == "paragraph" else folded[:16]
        ):
            return False
        return block.kind == "paragraph" or bool(_HEADING_END.search(bare)) or (has_amounts and self._is_measured)

    def _start_group(self, heading: str, level: int) -> None:
        self._heading, self._heading_level = _AROUND_HEADING.sub(r"\1", heading.strip(":： ")), level
        self._is_optional = _OPTIONAL_GROUP.search(heading) is not None

    def _add_item(self, text: str) -> None:
        text = self._formulas.work_out(text)
        if method := _METHOD.match(normalise(text)):
            if method[1] not in "一1" and self._section.entries:
                self._section.entries[-1].notes.append(f"或{text[method.end() :]}")
                return
            text = text[method.end() :]
        label = _LABEL.match(normalise(text))
        text = _RATIO.sub("", text[label.end() :] if label else text, count=1)
        is_tools = "工具" in (label[0] if label else self._heading) and "料" not in self._heading
        clauses = self._without_tools(split_clauses(text, self._lexicon), are_all_tools=is_tools)
        entries = read_item(clauses, self._lexicon)
        if entries and not entries[0].foods and len(entries[0].name) > _LONGEST_UNKNOWN_NAME:
            self._section.advice.append(text)
            return
        for entry in (each for each in entries if self._names_food(each)):
            entry.is_optional |= self._is_optional or bool(label and (label["optional"] or label["marked"]))
            self._add_entry(entry)

    def _names_food(self, entry: ListedFood) -> bool:
        """Return whether an entry is or may be a food, unlike the name of a group or a known remark."""
        is_food = entry.foods or any(each.is_food for each in read_line(entry.name, self._lexicon))
        return bool(is_food) and not _GROUP_NAME.fullmatch(entry.name)

    def _add_entry(self, entry: ListedFood) -> None:
        entry.group = "" if _NO_GROUP.search(self._heading.replace("部分", "")) else self._heading
        if self._is_measured:
            take_amount_from_notes(entry, self._lexicon)
        if entry.foods and (amounts := find_amounts(entry.amount, self._lexicon)):
            self._formulas.remember(entry.foods[0], amounts[0])
        self._section.entries += [entry, *further_amounts(entry, self._lexicon)]

    def _without_tools(self, clauses: list[Clause], *, are_all_tools: bool) -> list[Clause]:
        """Return the clauses that are about food, and note the others as tools."""
        kept, is_tool = [], False
        for clause in clauses:
            is_remark = clause.mark in (",", "—", "。")
            if is_remark and is_tool:
                self._section.tools[-1] += f"，{clause.text}"
            elif is_tool := are_all_tools or (not is_remark and self._is_tool(clause.bare)):
                self._section.tools.append(clause.text)
            else:
                kept.append(clause)
        return kept

    def _is_tool(self, bare: str) -> bool:
        """Return whether a name ends as a tool's does, like 蒸锅 and 炒锅一个 but unlike 火锅底料 and 料酒 1 勺."""
        folded = normalise(bare)
        for amount in reversed(find_amounts(folded, self._lexicon)):
            folded = f"{folded[: amount.reach[0]]} {folded[amount.reach[1] :]}"
        for word in re.split("量? |[:/]|或者?", folded):
            if (food := self._lexicon.names.get(word)) and food.edible:
                return False
            if _TOOL.search(word):
                return True
            if any(mention.food.edible and mention.end == len(word) for mention in self._lexicon.find(word)):
                return False
        return False


def _nested(blocks: list[Block], place: int) -> list[Block]:
    """Return the items that stand under a block: those nested in an item, or the first after a paragraph."""
    block, nested = blocks[place], []
    for following in blocks[place + 1 : place + 20]:
        if following.kind != "item" or (block.kind == "item" and following.level <= block.level):
            break
        nested.append(following)
    return nested
