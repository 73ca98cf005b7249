"""Collect what an import did, or in a dry run would do."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext

from recipes.formats.column_choices import ColumnPreview
from recipes.formats.files import Refusal, Remark
from recipes.formats.record import Record

EXAMPLES = 10  # of each outcome that writes


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    KEPT = "kept"  # An editor changed or deleted the recipe, and that stands.
    REFUSED = "refused"


@dataclass
class ImportReport:
    counts: Counter[Outcome] = field(default_factory=Counter)
    problems: list[Refusal | Remark] = field(default_factory=list)
    columns: Mapping[str, ColumnPreview] = field(default_factory=dict)
    examples: list[tuple[Outcome, Record]] = field(default_factory=list)

    @property
    def succeeded(self) -> bool:
        """Return whether any record was loaded or was known already."""
        return self.counts.total() > self.counts[Outcome.REFUSED]

    def count(self, outcome: Outcome, record: Record) -> None:
        self.counts[outcome] += 1
        if outcome in (Outcome.ADDED, Outcome.UPDATED) and self.counts[outcome] <= EXAMPLES:
            self.examples.append((outcome, record))

    def note(self, problem: Refusal | Remark) -> None:
        self.counts[Outcome.REFUSED] += isinstance(problem, Refusal)
        self.problems.append(problem)

    def summary(self) -> str:
        counts = {outcome.value: self.counts[outcome] for outcome in Outcome}
        line = gettext("%(added)d added, %(updated)d updated, %(unchanged)d unchanged, %(refused)d refused") % counts
        return line + gettext(", %(kept)d kept as edited or deleted here") % counts if counts["kept"] else line


def describe(problem: Refusal | Remark) -> str:
    return f"{problem.place}: {problem.message.translated(gettext)}"
