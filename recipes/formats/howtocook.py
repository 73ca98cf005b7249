"""Read the HowToCook collection, which has a Markdown file for each dish under dishes/CATEGORY/."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from common.messages import BadInputError, Message, gettext_noop
from food.lexicon import Lexicon
from recipes.formats.files import File, Finding, Remark, read_bytes
from recipes.formats.howtocook_download import HOME, NAME
from recipes.formats.howtocook_formulas import Formulas
from recipes.formats.howtocook_ingredients import complete, read_lists
from recipes.formats.howtocook_servings import read_servings
from recipes.formats.limits import NOTE_MEGABYTES
from recipes.formats.method import Method
from recipes.formats.outline import Block, outline
from recipes.formats.record import Record, is_link
from recipes.formats.values import read_difficulty, read_minutes

LICENCE = "Unlicense"
CATEGORIES = {
    "aquatic": "水产",
    "breakfast": "早餐",
    "condiment": "酱料",
    "dessert": "甜品",
    "drink": "饮品",
    "meat_dish": "荤菜",
    "soup": "汤羹",
    "staple": "主食",
    "vegetable_dish": "素菜",
}
_TAGS = {"semi-finished": "半成品"}  # a folder that is no category of dish

_LISTED, _AMOUNTS, _STEPS, _EXTRAS = "必备原料和工具", "计算", "操作", "附加内容"
_DIFFICULTY = "预估烹饪难度"
_PLEA = re.compile(r"如果您遵循本指南.*Pull request\s*。?", re.IGNORECASE)
_COUNT = r"[\d.一二两三四五六七八九十半]+"
_SPAN = rf"{_COUNT}(?:\s*[-~～到至]\s*{_COUNT})?\s*个?半?\s*(?:小时|分钟)(?:\s*{_COUNT}\s*分钟?)?"
_TOTAL_TIME = re.compile(
    rf"(?:需要?|耗时|用时|时长|时间|预计|全程|总计|一般|大约)[^，。！\d]{{0,6}}?({_SPAN})|({_SPAN})[^，。！]{{0,6}}(?:完成|完毕|搞定|做好)"
)


def is_dish(text: str) -> bool:
    """Return whether a Markdown text follows HowToCook's template."""
    return f"## {_LISTED}" in text


def is_collection(files: list[File]) -> bool:
    """Return whether the files are a copy of HowToCook, or of a part of it."""
    dishes = (file for file in files if _folder(file.path) in CATEGORIES)
    return any(_LISTED.encode() in read_bytes(file.path) for file in dishes)


def read_collection(files: list[File], lexicon: Lexicon) -> Iterator[Finding]:
    """Yield each dish once, from the fuller file if it has two. The template, tips and READMEs are left out."""
    dishes = [file for file in files if _folder(file.path) not in {"", "template"} and file.path.stem != "README"]
    fullest = {file.path.stem: file for file in sorted(dishes, key=lambda file: file.path.stat().st_size)}
    for file in dishes:
        if (other := fullest[file.path.stem]) is file:
            yield read_dish(file, lexicon)
        else:
            yield Remark(file.label, Message(gettext_noop("Left out as a double of %(other)s."), other=other.label))


def read_dish(file: File, lexicon: Lexicon) -> Finding:
    """Return the record of one dish's file, or the reason why it is refused."""
    return file.find(partial(_record, file, lexicon), source=NAME)


def _folder(path: Path) -> str:
    """Return the name of the category folder that a dish lies in, or an empty string for any other file."""
    folders = path.parts[-4:-1]
    return folders[folders.index("dishes") + 1] if path.suffix == ".md" and "dishes" in folders[:-1] else ""


def _record(file: File, lexicon: Lexicon) -> Record:
    title, sections = _sections(outline(_PLEA.sub("", file.text(NOTE_MEGABYTES))))
    opening, amounts, folder = sections[""], sections.get(_AMOUNTS, []), _folder(file.path)
    title, servings = title.removesuffix("的做法"), read_servings(amounts, opening)
    formulas = Formulas(lexicon, people=servings or 1)
    lists = read_lists(sections.get(_LISTED, []), amounts, formulas, lexicon)
    method = Method()
    method.add_blocks(replace(block, text=formulas.work_out(block.text)) for block in sections.get(_STEPS, []))
    ingredients, tools, advice = complete(lists, title, method.steps, lexicon)
    if not (ingredients or method.steps):
        raise BadInputError(gettext_noop("Neither ingredients nor steps were found."))
    lines = [line.strip() for block in opening for line in block.text.splitlines()]
    description = "\n".join(line for line in lines if _DIFFICULTY not in line)
    notes = [
        f"工具：{'、'.join(tools)}" if tools else "",
        *advice,
        *map(formulas.work_out, _extras(sections.get(_EXTRAS, []))),
    ]
    return Record(
        id=file.path.stem,
        title=title,
        description=description,
        ingredients=ingredients,
        steps=method.steps,
        step_photos=method.photos,
        photo=_cover(file, sections),
        notes="\n".join(filter(None, notes)),
        category=CATEGORIES.get(folder, ""),
        tags=[_TAGS[folder]] if folder in _TAGS else [],
        minutes=_minutes(description),
        difficulty=next((read_difficulty(line) for line in lines if _DIFFICULTY in line and "★" in line), None),
        servings=servings,
        url=_address(file.path),
        licence=LICENCE,
    )


def _sections(blocks: list[Block]) -> tuple[str, dict[str, list[Block]]]:
    """Return the title and the blocks under each of the template's headings. The opening has the key ""."""
    title, sections = "", {"": (section := list[Block]())}
    for block in blocks:
        if block.kind == "heading" and block.level == 1 and not title:
            title = block.text
        elif block.kind == "heading" and block.text in (_LISTED, _AMOUNTS, _STEPS, _EXTRAS) and block.level == 2:
            section = sections.setdefault(block.text, [])
        else:
            section.append(block)
    return title, sections


def _cover(file: File, sections: dict[str, list[Block]]) -> str:
    """Return the photo of the finished dish: one named so, or else the opening's first, or else the last one."""
    opening, later = (
        [photo for name in names for block in sections.get(name, []) for photo in block.photos if file.beside(photo)]
        for names in ([""], [_STEPS, _EXTRAS])
    )
    finished = [photo for photo in opening + later if quote("成品") in photo or f"/{quote(file.path.stem)}." in photo]
    return next(iter(finished + opening + later[-1:] + _unmentioned_photos(file)), "")


def _unmentioned_photos(file: File) -> list[str]:
    """Return the photos in a dish's own folder, since a few dishes never show theirs in the text."""
    paths = file.path.parent.glob("*.jpg") if file.path.parent.name == file.path.stem else ()
    return [path.name for path in sorted(paths, key=lambda path: (path.stem != file.path.stem, path.name))]


def _extras(blocks: list[Block]) -> Iterator[str]:
    """Yield the closing notes with their links spelled out, without headings that have only pictures under them."""
    written = [block for block in blocks if block.text]
    for block, following in zip(written, [*written[1:], None], strict=False):
        if block.kind != "heading":
            yield " ".join([block.text, *(link for link in block.links if is_link(link) and link not in block.text)])
        elif following and following.kind != "heading":
            yield f"{block.text}："


def _minutes(description: str) -> int | None:
    """Return the time that the opening states. Of several it takes the longest, which is a beginner's."""
    return (
        max(
            (read_minutes((match[1] or match[2]).replace(" ", "")) or 0 for match in _TOTAL_TIME.finditer(description)),
            default=0,
        )
        or None
    )


def _address(path: Path) -> str:
    if not _folder(path):
        return HOME
    return f"{HOME}/blob/master/dishes/" + quote(path.as_posix().rpartition("/dishes/")[2])
