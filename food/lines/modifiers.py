"""Build the patterns for the words around a food's name: cuts, states, remarks and headings.

The words are in fixtures/words/lines.toml. All patterns expect normalised text.
"""

import re

from common.fixtures import any_of, word_lists
from food.lines.numbers import NUMERALS
from food.lines.units import UNITS
from food.text.normalise import HAN
from food.text.phrases import Phrases

WORDS = word_lists("lines")


def _any(name: str) -> str:
    return any_of(WORDS[name])


CUTS = frozenset(WORDS["cuts"])
HANDLING = frozenset(WORDS["handling_verbs"])
SEASONING_PREFIXES = frozenset(WORDS["seasoning_prefixes"] + WORDS["small_words"])

# A harmless word may stand beside a food without making the line unrecognised.
HARMLESS_WORDS = frozenset(
    (
        *CUTS,
        *WORDS["modifiers"],
        *WORDS["english_modifiers"],
        *WORDS["small_words"],
        *(UNITS.keys() - set(WORDS["units_in_names"])),
    )
)
HARMLESS = Phrases(HARMLESS_WORDS)

# Harmless words that begin so tell what to do with a food, how big it is or how much: 切粒, 小段, 两颗.
OPENS_HANDLING = re.compile(
    rf"{_any('handling_openers')}|[切剁拍洗剪捣压挤榨取只也].|[各烘].?.?切|[烤蒸煮泡约][0-9半{NUMERALS}]"
    rf"|[大小碎][段片粒份块末沫小]$|第?[{NUMERALS}几n]+[个只颗层叶指次组分]|的[量段]|调味$|[摆沾水].{{1,2}}用$"
)
OPENS_REMARK = re.compile(
    rf"{_any('remark_openers')}|[和跟同与][{HAN}]{{1,6}}(?:一样|一个道理|同理)|{_any('english_remark_openers')}\b"
)
HOLDS_REMARK = re.compile(rf"{_any('remark_words')}|{_any('remark_particles')}$")
IS_SENTENCE = re.compile(rf"(?=.*{_any('sentence_characters')}).{{5,}}(?<!{_any('mixture_endings')})$")
NOTE_LABEL = re.compile(rf"(?<![{HAN}a-z])\*?{_any('note_labels')} ?:")
OPTIONAL = re.compile(rf"{_any('optional')}(?![减增多少微])")  # 可略减 only allows less
_OFFER = r"(?!(?:[用择]|(?<=[用要])) ?\w| [a-z])"  # these go on to name something: 可选择大的, 品牌可选 shan
OPTIONAL_OR_CHOICE = re.compile(rf"{_any('optional_or_choice')}{_OFFER}(?P<rest>[^,;。 ]{{0,20}})")

HEADING = _any("headings")
IS_HEADING = re.compile(rf"[a-e1-9]?(?:{HEADING}|[a-e][料组]?|[^ ]{{1,8}} ?{_any('heading_endings')})[a-e1-9一二三]?")
LABEL_HINT = re.compile("[:料]")  # Every LABEL and NOTE_LABEL has one of these, which are quicker to look for.
LABEL = (
    rf"^[{HAN}]{{1,6}}[材配用原]料 ?:"
    rf"|(?:(?:主要|所需)?{HEADING}[a-e1-9]?|\b[a-e][料组]?) ?:"
    rf"|(?<![^ ,;。克])[主辅配调原材馅]料(?=[{HAN}]{{2}})(?![酒包])"
)
