"""These rows remember what a household's calendar files have said."""

from django.db import models

from kitchen.models.household import Household


class ExportedEvent(models.Model):
    """An exported event is the last version of one meal that was written to a calendar file."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="exported_events", db_index=False)
    date = models.DateField()
    kind = models.CharField(max_length=10)
    content = models.JSONField(default=dict)
    sequence = models.PositiveIntegerField(default=0)  # A calendar takes a new version only if this has risen.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["household", "date", "kind"], name="one_event_a_meal")]

    def __str__(self) -> str:
        return f"{self.date} {self.kind}"
