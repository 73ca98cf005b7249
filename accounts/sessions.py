"""Keep sessions in the database as Django does, and read less of each on every request."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

_STORED = Session.objects.values_list("session_data", "expire_date")


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """Return the data of a live session without making a model instance. Django handles a missing one."""
        for data, expires in _STORED.filter(pk=self.session_key):
            if expires > timezone.now():
                return self.decode(data)
        return super().load()
