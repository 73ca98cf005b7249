"""Split the text of a method into steps, without their numbers."""

import re
import unicodedata
from collections.abc import Iterator

from food.text.normalise import has_han
from recipes.formats.lists import lines_of

SLASH = " / "  # between the steps of crawled sites
_NUMERALS = "一二三四五六七八九十"
_STEP_NUMBER = re.compile(
    rf"(?:(?:步骤|步驟|step)\s*(?:\d{{1,3}}|[{_NUMERALS}](?=\W))\s*[.、:：]?|第[\d{_NUMERALS}]{{1,3}}步[.、:：，,]?"
    rf"|[①-⑳❶-❿][.、]?|\d\ufe0f?\u20e3|[{_NUMERALS}]{{1,2}}、(?![{_NUMERALS}两])"
    r"|[（(]\d{1,3}[）)]|(?P<number>\d{1,3})\s?[.．、)）:：])\s*",
    re.IGNORECASE,
)
_INLINE_NUMBER = re.compile(rf"(?<![\d(（])(?<!\d\.){_STEP_NUMBER.pattern}(?=\D)", re.IGNORECASE)
_WRAPPED_AT = 40  # characters. A shorter line of English was ended on purpose.


def split_steps(text: str, *, slashes: bool = False) -> list[str]:
    """Split by lines, and a single line by step numbers, slashes or semicolons. With `slashes`, those come first."""
    lines = lines_of(text)
    if SLASH in text and (slashes or len(lines) == 1):
        return [step.strip() for step in text.split(SLASH) if step.strip()]
    if len(lines) == 1 and not is_numbered(lines[0]):
        return without_numbers(_split_clauses(lines[0]))
    return steps_of(lines)


def steps_of(lines: list[str]) -> list[str]:
    """Return the steps of some lines, each of which may hold several numbered steps or go on with the one above."""
    return without_numbers(_unwrapped(list(_split_numbered(lines))))


def is_numbered(line: str) -> bool:
    return bool(_INLINE_NUMBER.match(line))


def without_numbers(steps: list[str]) -> list[str]:
    """Return the steps without the numbers that open them. “1.5 升水” and “2、3 分钟后” keep their digits."""
    return [text for place, step in enumerate(steps, 1) if (text := _without_number(step, place, steps))]


def _without_number(step: str, place: int, steps: list[str]) -> str:
    if not (match := _STEP_NUMBER.match(step)):
        return step
    rest = step[match.end() :]
    runs_on = match["number"] and rest[:1].isdigit() and not match[0].endswith(" ")
    in_sequence = runs_on and int(match["number"]) == place and len(steps) > 1 and is_numbered(steps[place - 2])
    return step if runs_on and not in_sequence else rest


def _split_numbered(lines: list[str]) -> Iterator[str]:
    """Yield the lines, split as in “1. … 2. …”. Only the next number starts a step, so one may refer to another."""
    last: float | None = None  # the number of the step that is open, which a line break does not close
    for line in lines:
        starts, opens_step = [0], is_numbered(line)
        for mark in _INLINE_NUMBER.finditer(line) if opens_step or last is not None else ():
            before = line[mark.start() - 1]
            is_next = _value(mark) - 1 == last and (opens_step or not before.isalnum())
            if mark.start() == 0 or is_next or (opens_step and mark["number"] and before in "。；;"):
                starts.append(mark.start())
                last = _value(mark)
        *closed, final = (line[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True))
        yield from (part.rstrip(";；，,") for part in closed if part)
        yield final


def _value(mark: re.Match[str]) -> float:
    digits = re.search(r"\d+", mark[0])
    return int(digits[0]) if digits else sum(unicodedata.numeric(character, 0) for character in mark[0])


def _unwrapped(lines: list[str]) -> list[str]:
    """Join each line that only goes on with a step to that step."""
    marks = [_STEP_NUMBER.match(line) for line in lines]
    last_numbered = max((place for place, mark in enumerate(marks) if mark), default=0)
    steps: list[str] = []
    for place, line in enumerate(lines):
        if marks[place] or not steps:
            steps.append(line)
        elif _runs_on(lines[place - 1], line):
            steps[-1] += line if has_han(line) else f" {line}"
        elif place < last_numbered and is_numbered(steps[-1]) and not _opens_part(line, marks[place + 1]):
            steps[-1] += f"\n{line}"
        else:
            steps.append(line)
    return steps


def _runs_on(above: str, line: str) -> bool:
    is_cut = len(above) >= _WRAPPED_AT and above[-1].isascii() and above[-1].isalnum() and line[0].islower()
    return is_cut or above.endswith(("，", ",", "、"))


def _opens_part(line: str, following: re.Match[str] | None) -> bool:
    return line.endswith((":", "：")) or bool(following and _value(following) == 1)


def _split_clauses(line: str) -> list[str]:
    """Split a line at semicolons and arrows, unless they stand inside full sentences.

    It is split at 、 if that is its only mark and does not list foods of one character.
    """
    if re.search(r"[。.!！]\s*[^\d\s;；]", line):
        return [line]
    is_listed = not re.search("[;；|→，,。]", line) and min(map(len, line.split("、"))) > 1
    return [clause.strip() for clause in re.split("、" if is_listed else "[;；|→]", line) if clause.strip()]
