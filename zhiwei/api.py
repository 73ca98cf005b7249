"""The JSON API under /api/v1/ is joined here from the apps' routers."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from ninja import NinjaAPI

from accounts.api import router as feedback
from browse.api.own_recipes import router as own_recipes
from browse.api.profile import router as profile
from browse.api.recipes import router as recipes
from browse.api.recommendations import router as recommendations
from browse.api.similar import router as similar
from common.messages import BadInputError
from kitchen.api import router as menu
from kitchen.household.api import router as household
from kitchen.shopping.api import router as shopping
from zhiwei.middleware import refusal

api = NinjaAPI(title="知味 Zhiwei", version="1", urls_namespace="api")
api.add_router("", recipes)
api.add_router("", own_recipes)
api.add_router("", feedback)
api.add_router("", profile)
api.add_router("", recommendations)
api.add_router("", similar)
api.add_router("", menu)
api.add_router("", household)
api.add_router("", shopping)


@api.exception_handler(BadInputError)
def refuse(request: HttpRequest, problem: BadInputError) -> HttpResponse:
    return refusal(request, problem.translated(gettext))
