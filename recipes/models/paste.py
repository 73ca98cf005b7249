"""Store the text and pictures that a member pasted, and the dishes read from them. Saved recipes link back to them."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

LONGEST_WAIT = timedelta(minutes=30)  # After this long, the job that reads the pictures is taken to be lost.


class Paste(models.Model):
    """A paste is one submission of text or pictures, in which the site looks for recipes."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pastes")
    text = models.TextField(blank=True)  # as typed, followed by what was read from the pictures
    is_read = models.BooleanField(default=False)  # whether the search for dishes in it has ended
    remarks = models.JSONField(default=list)  # sentences on what was left out, or on why nothing was found
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Paste {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("paste", args=[self.pk])

    @property
    def is_waiting(self) -> bool:
        """Return whether the paste is still unread, and recent enough that its job may yet finish."""
        return not self.is_read and timezone.now() - self.created < LONGEST_WAIT


class PastedPicture(models.Model):
    """A pasted picture may show a private chat, so it is kept in the database and not among the recipes' photos."""

    paste = models.ForeignKey(Paste, models.CASCADE, related_name="pictures")
    content = models.BinaryField()  # WebP

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Picture {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("pasted_picture", args=[self.pk])


class PastedDish(models.Model):
    """A pasted dish is one recipe found in a paste. It is only a record until the member saves it."""

    paste = models.ForeignKey(Paste, models.CASCADE, related_name="dishes")
    record = models.JSONField()
    recipe = models.OneToOneField("Recipe", models.CASCADE, null=True, related_name="pasted")  # None until it is saved

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.record["title"]

    def get_absolute_url(self) -> str:
        return reverse("pasted_dish", args=[self.pk])
