"""These functions say who may add, change and publish recipes. `Recipe.objects.visible_to` says who may see one."""

import math
from typing import TYPE_CHECKING

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, PermissionsMixin

from recipes.models import Recipe
from recipes.viewers import household_id_of

if TYPE_CHECKING:
    from recipes.formats.fetching import Fetcher

User = PermissionsMixin | AnonymousUser


def may_add(user: User) -> bool:
    """Return whether the user may add recipes to their household, which every member may."""
    return household_id_of(user) is not None


def may_edit(user: User, recipe: Recipe) -> bool:
    return user.has_perm("recipes.change_recipe") if recipe.is_public else is_own(user, recipe)


def is_own(user: User, recipe: Recipe) -> bool:
    """Return whether the recipe is a private one of the user's household."""
    return not recipe.is_public and recipe.household_id == household_id_of(user)


def may_publish(user: User) -> bool:
    return user.has_perm("recipes.add_recipe")


def may_fetch_links(user: User) -> bool:
    """Return whether the user may make the server fetch a page or a linked photo."""
    return may_publish(user) or (settings.MEMBERS_FETCH_LINKS and may_add(user))


def fetcher_for(user: User, seconds_in_all: float = math.inf) -> "Fetcher":
    """Return the fetcher for the user's links. It refuses each link, with the cause, if they may not fetch any."""
    from recipes.formats.fetching import Fetcher, RefusingFetcher  # urllib3 would add to every worker's memory.

    return Fetcher(seconds_in_all=seconds_in_all) if may_fetch_links(user) else RefusingFetcher()
