"""Gather steps, with their sub-headings and photos."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from food.text.normalise import has_han
from recipes.formats.steps import without_numbers

if TYPE_CHECKING:  # Every recipe page needs this module, and none needs the Markdown parser.
    from recipes.formats.outline import Block


class Method:
    """This collects steps. They are a flat list, so a sub-heading opens the first step under it: 【腌肉】…"""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self.photos: list[list[str]] = []
        self._heading = ""

    def start_part(self, heading: str) -> None:
        self._heading = "".join(without_numbers([heading.strip()])).rstrip(":：")

    def add(self, text: str, photos: Iterable[str] = ()) -> None:
        """Add a step or, without text, further photos of the last step."""
        if text := text.strip():
            label = f"【{self._heading}】" if has_han(self._heading) else f"{self._heading}: "
            self.steps.append(label + text if self._heading else text)
            self.photos.append([])
            self._heading = ""
        if self.photos:
            self.photos[-1].extend(photos)

    def add_blocks(self, blocks: Iterable["Block"]) -> None:
        """Add the steps of Markdown blocks. An item nested in a step is a further line of that step."""
        step_level = 0  # This is the depth of the item that opened the last step, or 0 if that was no item.
        for block in blocks:
            if block.kind == "heading":
                self.start_part(block.text)
            elif block.kind == "item" and 0 < step_level < block.level and block.text and not self._heading:
                self.steps[-1] += f"\n{block.text}"
                self.add("", block.photos)
            elif block.kind == "paragraph" and re.fullmatch(r"[^，。,.\n]{1,12}[:：]", block.text):
                self.start_part(block.text)
            else:
                self.add(block.text, block.photos)
                if block.text:
                    step_level = block.level if block.kind == "item" else 0
