"""This tag shows the state of the index on the admin pages whose changes lead to a rebuild."""

from datetime import UTC, datetime
from typing import Any

from django import template

from recipes.revisions import revisions
from recommender.index.status import Progress, is_building, published_metadata

register = template.Library()


@register.inclusion_tag("admin/recommender/attribute/status.html")
def index_status() -> dict[str, Any]:
    metadata = published_metadata()
    return {
        "metadata": metadata,
        "finished": metadata and datetime.fromtimestamp(metadata.finished, UTC),
        "is_current": metadata is not None and metadata.is_current(revisions()),
        "building": is_building(),
        "progress": Progress.recorded(),
    }
