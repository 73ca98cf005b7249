"""These views show a private recipe to others: to whoever holds its link, and to the editors once it is offered."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from common.messages import BadInputError
from recipes.access import is_own, may_publish
from recipes.importing.records import record_of
from recipes.models import Offer, Recipe, ShareLink
from recipes.own import publishing
from recipes.own.changes import keep_copy
from recipes.photo_store import PhotoStore
from recipes.photos import PRIVATE_PREFIX
from recipes.viewers import household_id_of
from recipes.views import page_context, photo_response

OFFERS_ON_A_PAGE = 50
PHOTO_CACHE_SECONDS = 7 * 24 * 3600


@login_required
def sharing(request: HttpRequest, pk: int) -> HttpResponse:
    """Show who can see one of the household's recipes, and change that."""
    recipe = get_object_or_404(Recipe.objects.owned_by(request.user), pk=pk)
    if request.method != "POST":
        link = ShareLink.objects.filter(recipe=recipe).first()
        context = {"recipe": recipe, "address": link and request.build_absolute_uri(link.get_absolute_url())}
        return render(request, "recipes/own/sharing.html", context)
    match request.POST.get("action"):
        case "share":
            ShareLink.objects.get_or_create(recipe=recipe)
        case "revoke":
            ShareLink.objects.filter(recipe=recipe).delete()
            messages.success(request, _("The link no longer works."))
        case "offer":
            publishing.offer(recipe)
        case "withdraw":
            Offer.objects.filter(recipe=recipe).delete()
        case "publish" if may_publish(request.user):
            return _publish(request, recipe)
    return redirect("recipe_sharing", pk)


def shared(request: HttpRequest, token: str) -> HttpResponse:
    """Show a recipe to whoever holds its link. A member who posts here gets a copy for their household."""
    recipe, household_id = get_object_or_404(Recipe, share_link__token=token), household_id_of(request.user)
    if recipe.is_public:
        return redirect(recipe)
    if request.method != "POST":
        context = {"grant": urlencode({"share": token}), "is_own": is_own(request.user, recipe)}
        return render(request, "recipes/own/shared.html", page_context(request, recipe) | context)
    if not household_id:
        return redirect_to_login(request.path)
    copy = keep_copy(recipe, household_id)
    messages.success(request, _("The recipe is saved."))
    return redirect(copy)


@login_required
@permission_required("recipes.add_recipe", raise_exception=True)
def offers(request: HttpRequest) -> HttpResponse:
    waiting = publishing.offered_to(request.user).select_related("offer")
    page = Paginator(waiting, OFFERS_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "recipes/own/offers.html", {"page": page})


@login_required
@permission_required("recipes.add_recipe", raise_exception=True)
def review(request: HttpRequest, pk: int) -> HttpResponse:
    """Show an offered recipe to an editor, who publishes or declines it."""
    recipe = get_object_or_404(publishing.offered_to(request.user), pk=pk)
    if request.POST.get("action") == "publish":
        return _publish(request, recipe)
    if request.POST.get("action") == "decline":
        Offer.objects.filter(recipe=recipe).update(declined=True)
        return redirect("recipe_offers")
    context = page_context(request, recipe) | {"grant": urlencode({"offer": pk})}
    return render(request, "recipes/own/review.html", context)


def private_photo(request: HttpRequest, size: str, name: str) -> FileResponse:
    """Serve a household's photo to its members, and to those who may read a recipe that has it."""
    name = PRIVATE_PREFIX + name
    if not (PhotoStore(household_id_of(request.user)).holds(name) or name in _granted_photos(request)):
        raise Http404
    response = photo_response(name, size)
    patch_cache_control(response, private=True, max_age=PHOTO_CACHE_SECONDS)  # It also varies by the session's cookie.
    return response


def _granted_photos(request: HttpRequest) -> list[str]:
    """Return the photos of the recipe whose link or offer the address names."""
    recipe = None
    if token := request.GET.get("share"):
        recipe = Recipe.objects.filter(share_link__token=token).first()
    elif (pk := request.GET.get("offer", "")).isdecimal():
        recipe = publishing.offered_to(request.user).filter(pk=pk[:20]).first()
    return record_of(recipe).photos if recipe else []


def _publish(request: HttpRequest, recipe: Recipe) -> HttpResponse:
    """Publish the recipe as the page showed it, or go back to the page if it has changed since."""
    try:
        publishing.publish(recipe, request.POST.get("revision", ""))
    except BadInputError as error:
        messages.warning(request, error.translated(_))
        return redirect(request.path)
    messages.success(request, _("The recipe is published."))
    return redirect(recipe)
