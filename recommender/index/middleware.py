"""Let the request that saves a recipe also index it, so that the next page, in any worker, only has to load it."""

import logging
from collections.abc import Callable

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from recipes.revisions import advanced_in_request
from recommender.index.current import prepare_catalogue

logger = logging.getLogger(__name__)


def index_saved_recipes(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if advanced_in_request() & {"recipes", "private"}:
            try:
                prepare_catalogue(request.user)
            except (DatabaseError, OSError) as problem:  # The recipe is saved, and the next page tries again.
                logger.warning("A saved recipe could not be indexed yet: %s", problem)
        return response

    return middleware
