"""This view shows what each food adds to a serving."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from browse.estimates import servings_of
from browse.nutrition.figures import NAMES_AND_UNITS
from food.dishes.nutrition import NUTRIENTS, estimate_nutrition, rounded
from recipes.dictionary.current import current_lexicon
from recipes.models import Recipe


@require_safe
def nutrition_shares(request: HttpRequest, pk: int) -> HttpResponse:
    recipe = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk)
    nutrition = estimate_nutrition(
        recipe.title, recipe.ingredients, recipe.steps, servings_of(recipe), current_lexicon()
    )
    shares = sorted(nutrition.shares if nutrition.reliable else (), key=lambda share: -share.amount("kcal"))
    rows = [
        (share, f"{rounded('grams', share.grams):g}", [f"{rounded(name, share.amount(name)):g}" for name in NUTRIENTS])
        for share in shares
        if share.amount("kcal") >= 1 or share.amount("sodium_mg") >= 1
    ]
    context = {"recipe": recipe, "rows": rows, "columns": NAMES_AND_UNITS.values()}
    return render(request, "browse/nutrition_shares.html", context)
