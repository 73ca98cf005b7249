"""These forms choose the days of a shopping list and add lines to it."""

import re

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kitchen.forms import DayField
from kitchen.shopping.needs import MOST_DAYS, USUAL_DAYS, DayRange

LONGEST_LINE = 200
SEPARATOR = re.compile(r"[\n，、；;]|(?<!\d),|,(?!\d)")  # A comma between digits belongs to its number.


class DayRangeForm(forms.Form):
    start = DayField(required=False)
    days = forms.IntegerField(min_value=1, max_value=MOST_DAYS, required=False)

    def clean(self) -> dict[str, DayRange]:
        """Return the range as `days`. It never begins before today, so an old address still shows what is to come."""
        today = timezone.localdate()
        first = max(self.cleaned_data.get("start") or today, today)
        return {"days": DayRange(first, self.cleaned_data.get("days") or USUAL_DAYS)}


class OwnLinesForm(forms.Form):
    lines = forms.CharField(max_length=10 * LONGEST_LINE)

    def clean_lines(self) -> list[str]:
        lines = [line.strip() for line in SEPARATOR.split(self.cleaned_data["lines"]) if line.strip()]
        if any(len(line) > LONGEST_LINE for line in lines):
            raise forms.ValidationError(
                _("A line can be at most %(limit)d characters."), params={"limit": LONGEST_LINE}
            )
        return lines
