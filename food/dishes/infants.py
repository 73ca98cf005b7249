"""Tell from what age a dish for infants suits them."""

import re

from food.lines.numbers import NUMERALS, read_range

YOUNGEST_MONTHS = 6  # the age at which the WHO advises starting solid food
CHEWING_MONTHS = 9  # for food that is not puréed
SEASONED_MONTHS = 12  # salt, sugar and honey wait until the first birthday
OLDEST_MONTHS = 36

_AGE = re.compile(
    rf"(?<![0-9.])(?P<number>[0-9]{{1,2}}|[{NUMERALS}]{{1,3}})(?:[-~到至][0-9]{{1,2}})? ?"
    r"(?:个月|月龄|月\+|m(?![a-z])|months?|(?P<years>周?岁|y(?![a-z])))"
)


def infant_months(text: str, *, is_pureed: bool, is_seasoned: bool) -> int:
    """Return the age in months that a normalised title or description names, or else the age that the food suggests.

    A seasoned dish is never put before the first birthday, whatever its author says.
    """
    earliest = SEASONED_MONTHS if is_seasoned else YOUNGEST_MONTHS
    if (match := _AGE.search(text)) and (numbers := read_range(match["number"])):
        months = int(numbers[0]) * (12 if match["years"] else 1)
        if months <= OLDEST_MONTHS:
            return max(months, earliest)
    return earliest if is_pureed else max(earliest, CHEWING_MONTHS)
