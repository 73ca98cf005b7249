"""Keep a paste with the recipes that were saved from it, and say who may read it."""

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

from recipes.access import User
from recipes.models import Paste, PastedDish, Recipe
from recipes.viewers import household_id_of

FIELD = "pasted_dish"  # of the editor's form, which carries the dish's id


def readable_pastes(user: User) -> QuerySet[Paste]:
    """Return the user's own pastes, and the originals of their household's private recipes.

    A chat holds names, so publishing or sharing a recipe shows its original to nobody else.
    """
    kept = PastedDish.objects.filter(recipe__household__isnull=False, recipe__household=household_id_of(user))
    return Paste.objects.filter(Q(user_id=user.pk) | Q(pk__in=kept.values("paste")))


def original_of(request: HttpRequest, recipe: Recipe) -> PastedDish | None:
    """Return the pasted dish behind the recipe in the editor, if the visitor may read it."""
    dish = _sent_dish(request) or getattr(recipe, "pasted", None)
    return dish if dish and readable_pastes(request.user).filter(pk=dish.paste_id).exists() else None


def keep_original(request: HttpRequest, recipe: Recipe) -> None:
    """Tie the dish that the editor's form names to its saved recipe, and point to the paste's next dish."""
    dish = _sent_dish(request)
    if dish is None or dish.recipe_id == recipe.pk:
        return
    PastedDish.objects.filter(recipe=recipe).update(recipe=None)
    if dish.recipe_id:  # It is saved a second time, as another recipe.
        dish.pk = None
    dish.recipe = recipe
    dish.save()
    if following := dish.paste.dishes.filter(recipe=None).first():
        link = format_html('<a href="{}">{}</a>', following.get_absolute_url(), following)
        messages.info(request, format_html(_("What you pasted holds another dish: {link}"), link=link))


def _sent_dish(request: HttpRequest) -> PastedDish | None:
    sent = request.POST.get(FIELD, "")
    is_id = sent.isascii() and sent.isdigit() and len(sent) < 16
    return PastedDish.objects.filter(pk=sent, paste__user_id=request.user.pk).first() if is_id else None
