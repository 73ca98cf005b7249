"""Store what a member pasted, with the dishes that were read from it. It stays as the original of those recipes."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

LONGEST_WAIT = timedelta(minutes=30)  # after which the job that reads the pictures is taken to be lost


class Paste(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pastes")
    text = models.TextField(blank=True)  # as typed, followed by what was read from the pictures
    is_read = models.BooleanField(default=False)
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
        return not self.is_read and timezone.now() - self.created < LONGEST_WAIT


class PastedPicture(models.Model):
    """A picture is kept in the database, because it may show a chat and every stored photo has an address."""

    paste = models.ForeignKey(Paste, models.CASCADE, related_name="pictures")
    content = models.BinaryField()  # WebP

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Picture {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("pasted_picture", args=[self.pk])


class PastedDish(models.Model):
    paste = models.ForeignKey(Paste, models.CASCADE, related_name="dishes")
    record = models.JSONField()
    recipe = models.OneToOneField("Recipe", models.CASCADE, null=True, related_name="pasted")  # None until it is saved

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.record["title"]

    def get_absolute_url(self) -> str:
        return reverse("pasted_dish", args=[self.pk])
