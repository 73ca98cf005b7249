"""These tables record changes for the index. recipes.revisions reads and raises the counters."""

from django.db import models


class Revision(models.Model):
    """The table has a single row, which holds the counters."""

    epoch = models.CharField(max_length=32)
    recipes = models.BigIntegerField(default=0)
    private = models.BigIntegerField(default=0)
    dictionary = models.BigIntegerField(default=0)
    weights = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.epoch


class Removal(models.Model):
    """A removal records the revision at which a public recipe was deleted or made private."""

    recipe_id = models.BigIntegerField()
    revision = models.BigIntegerField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.recipe_id)
