"""Define a note as the readers pass it on, once it has been cut into blocks."""

from dataclasses import dataclass
from typing import Literal

from recipes.formats.outline import Block

Kind = Literal["text", "markdown", "chat", "page", "post"]


@dataclass(frozen=True)
class Note:
    """A note holds the blocks of a whole file, or of one dish in it."""

    blocks: list[Block]
    kind: Kind
    file_name: str = ""  # without its suffix, and empty for one of several dishes
    title: str = ""  # set where the note's layout has told it already
