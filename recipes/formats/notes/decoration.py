"""Take the decoration off a line: emoji, stickers, hashtags, and the markup of note-taking programs."""

import re
import unicodedata
from collections.abc import Iterator

from food.lexicon import Lexicon
from food.lines.numbers import read_range
from food.text.normalise import HAN
from recipes.formats.notes.fact_lines import labelled_facts
from recipes.formats.notes.labels import field_of
from recipes.formats.notes.wording import wording_of

_EMOJI = re.compile(
    "[\U0001f000-\U0001faff\u2600-\u2775\u2794-\u27bf\u2b00-\u2bff\u23e9-\u23fa\u231a\u203c\u25aa-\u25fe\ufe0f\u200d]+"
)
_CHUNK = re.compile(r"[^\s，,、。；;+/]+")
# WeChat writes a sticker as [捂脸], and a voice message as [语音] 12".
_STICKER = re.compile(rf"[\[［](?:([{HAN}A-Za-z]{{1,8}}))[\]］](?:\s*[\d０-９]+\s*[\"＂″”'秒]+)?")
# Posts number their steps with keycap emoji, with stickers such as [一R], or by picture, as P2.
_KEYCAP = re.compile(r"(?:(?i:step) ?)?(\d)\ufe0f?\u20e3|[\[［]([一二三四五六七八九十])R[\]］]|^[Pp图](\d)[ :：]")
# A circled number starts a step, unless it refers to one, as in ①和②.
_CIRCLED = re.compile(r"(?<!\w)([①-⑳❶-❿➀-➓])(?![和与、的①-⑳])[.、]?")
# This finds the place before a "1." within a line, if a "2." follows.
_FIRST_OF_SEVERAL = re.compile(r"(?<=[\s：:，,。！!])(?=1[.、)）]\D.{2,200}?[\s，,。；;]2[.、)）]\D)")
_HASHTAG = re.compile(r"#([^\s#\[]{1,30})(?:\[[^\]]{1,4}\])?#|(?<![^\s。！!～])#(?!\d+\b)([^\s#，。]{1,30})")
_MENTION = re.compile(r"(?<![A-Za-z\d])@[^\s@，。]{1,20}")
# This finds the place before what may be a label within a line, such as 做法：, but not within “Prep time:”.
_INNER_LABEL = re.compile(r"(?<=[\s。；;！!，])(?!(?<=[a-z] )[a-z])(?=【?(\w{2,4})[:：】])")
_WIKI_LINK = re.compile(r"(!)?\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{1,200})\]\]")
# This matches struck-out text, footnote marks, %%comments%%, and the marks of highlights and callouts.
_STRUCK = re.compile(r"~~[^~\n]{1,200}~~|\[\^\w{1,10}\](?!:)|%%[^%]{0,500}%%|(?<!=)==(?!=)|\[![a-zA-Z]{1,12}\][-+]?")
# This matches a line of Logseq's own properties.
_PROPERTY = re.compile(r"^[ \t]*(?:collapsed|id|[a-z.-]*logseq[a-z.-]*):: .*\n?", re.MULTILINE)
# This matches a line that is little but a [[link]] to another note, or the start of a footnote.
_CROSS_REFERENCE = re.compile(r"^[^\n\[\d*+-]{0,10}\[\[[^\n]{1,200}\]\][^\n\d]{0,6}$|^\[\^\w{1,10}\]:", re.MULTILINE)


def without_note_markup(markdown: str) -> str:
    """Return Markdown without what Obsidian and Logseq add to it, and without text that is struck out."""
    text = _CROSS_REFERENCE.sub(lambda match: "notes:" if match[0].endswith(":") else "", _PROPERTY.sub("", markdown))
    text = _WIKI_LINK.sub(lambda link: f"![](<{link[2]}>)" if link[1] else link[2], _STRUCK.sub("", text))
    return re.sub(r"(?<=\w):: ", ": ", text)


def is_decorated(text: str) -> bool:
    """Return whether a text has the emoji or hashtags of a post."""
    return bool(_EMOJI.search(text) or _HASHTAG.search(text) or _KEYCAP.search(text))


def split_run_together(line: str) -> Iterator[str]:
    """Yield the lines that a post has run together: each numbered step, and each label such as 做法：."""
    if facts := labelled_facts(line):
        yield from facts
        return
    line = _KEYCAP.sub(lambda mark: f"\n{mark[1] or mark[3] or int((read_range(mark[2]) or [1])[0])}. ", line)
    line = _CIRCLED.sub(lambda mark: f"\n{int(unicodedata.numeric(mark[1]))}. ", line)
    line = _INNER_LABEL.sub(lambda gap: "\n" if field_of(gap[1]) else "", _FIRST_OF_SEVERAL.sub("\n", line))
    pieces = [piece.strip() for piece in line.split("\n")]
    yield from [piece for piece in pieces if re.search(r"\w", piece)] or [line.strip()]


def take_hashtags(line: str) -> tuple[str, list[str]]:
    """Return a line without its hashtags, and those tags. A lone #食材 is a heading that lacks its space."""
    tags = [match[1] or match[2] for match in _HASHTAG.finditer(line)]
    if len(tags) == 1 and field_of(line):
        return line.lstrip("#"), []
    return _HASHTAG.sub("", line).strip(), tags


def without_stickers(line: str, lexicon: Lexicon) -> str:
    """Return a line without [捂脸], [语音] and @names. Brackets around a label or a food stay."""

    def replacement(sticker: re.Match[str]) -> str:
        is_text = field_of(sticker[1]) in ("ingredients", "steps", "notes") or wording_of(sticker[1], lexicon).foods
        return sticker[0] if is_text and not sticker[1].endswith("R") else " "

    return _MENTION.sub("", _STICKER.sub(replacement, line))


def without_emoji(line: str, lexicon: Lexicon) -> str:
    """Return a line without emoji. One that stands for a food, as in 🥚2个, becomes the food's name."""
    if not _EMOJI.search(line):
        return line

    def replacement(chunk: re.Match[str]) -> str:
        bare = wording_of(_EMOJI.sub(" ", chunk[0]), lexicon)
        pictured = [food for emoji in _EMOJI.findall(chunk[0]) if (food := lexicon.food(emoji[0]))]
        is_named_by_emoji = pictured and bare.amounts and not re.search(r"\w", bare.rest) and not bare.foods
        return f"{pictured[0].name} {bare.text}" if is_named_by_emoji else bare.text

    return re.sub(" +", " ", _CHUNK.sub(replacement, line.replace("➕", "+").replace("✖", "×"))).strip()
