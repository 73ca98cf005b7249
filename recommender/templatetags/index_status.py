"""The state of the index, for the admin pages whose changes lead to a rebuild."""

from datetime import UTC, datetime
from typing import Any

from django import template

from recipes.revisions import revisions
from recommender.index.status import Progress, is_building, published_metadata

register = template.Library()


@register.inclusion_tag("admin/recommender/attribute/status.html")
def index_status() -> dict[str, Any]:
    stamp = published_metadata()
    return {
        "stamp": stamp,
        "finished": stamp and datetime.fromtimestamp(stamp.finished, UTC),
        "is_current": stamp is not None and stamp.is_current(revisions()),
        "building": is_building(),
        "progress": Progress.recorded(),
    }
