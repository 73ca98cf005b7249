"""These endpoints list recipes, with search and the fridge, and return one recipe with its lines read."""

from dataclasses import replace
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router
from pydantic import BaseModel, ConfigDict, field_validator

from accounts.api import anyone_auth
from browse.api.schemas import RecipeItem
from browse.avoiding import checked_restrictions
from browse.cards import cards
from browse.estimates import with_estimates
from browse.filters import Filters
from browse.fridge.available import available_foods
from browse.nutrition.figures import serving_figures
from browse.search.query import LONGEST_QUERY, read_query
from browse.search.results import find_recipes
from food.contents import read_contents
from food.lexicon import Food
from food.lines.ingredients import read_lines
from food.lines.scaling import LEAST_TIMES, MOST_TIMES, exact_times, scale_recipe
from food.long_steps import are_too_long, steps_to_read
from food.remarks import remarks_text
from recipes.dictionary.current import current_lexicon
from recipes.labels import GOALS
from recipes.models import Recipe
from recipes.photos import photo_url
from recipes.restrictions import CLASSES, DIETS
from recommender.index.current import catalogue_for

MOST_ITEMS = 100
LARGEST_NUMBER = 999_999_999

Texts = Annotated[list[str], Field(default_factory=list)]

router = Router(auth=anyone_auth, tags=["recipes"])


class Asked(BaseModel):
    q: str = Field("", max_length=LONGEST_QUERY, description="As typed into the search box.")
    have: Texts = Field(description="Foods at home. Dishes then rank by how little is missing.")
    lacking: Texts = Field(description="With `have`: basics, such as salt, that are not at home.")
    avoid: Texts = Field(description=f"Foods in any words, or these classes: {', '.join(CLASSES)}.")
    diet: Texts = Field(description=f"Any of: {', '.join(DIETS)}.")
    category: Texts
    cuisine: Texts
    flavour: Texts
    technique: Texts
    goal: Texts = Field(description=f"Any of: {', '.join(GOALS)}.")
    style: Texts
    equipment: Texts
    trait: Texts
    season: Texts
    suits: Texts
    occasion: Texts
    tag: Texts
    without: Texts = Field(description="Facts that a dish must not have, such as trait:spicy.")
    minutes: int = Field(0, ge=0, le=LARGEST_NUMBER, description="At most; 0 for any.")
    difficulty: int = Field(0, ge=0, le=5, description="At most; 0 for any.")
    photo: bool = Field(False, description="Only dishes with a photo.")
    unknown: bool = Field(False, description="Also dishes that lack a label or figure that a filter asks about.")
    limit: int = Field(20, ge=1, le=MOST_ITEMS)
    offset: int = Field(0, ge=0, le=LARGEST_NUMBER)


class FoundItem(RecipeItem):
    missing: list[str] | None = Field(description="With `have`: what there is to buy.")


class Found(BaseModel):
    items: list[FoundItem]
    count: int
    hidden: int = Field(description="How many more dishes the restrictions and the refusals in `q` hide.")
    undecided: int = Field(description="How many dishes are left out only for lack of a label or figure.")
    avoided: list[str] = Field(description="The classes and foods that were left out, as they were understood.")
    read_as: str = Field(description="The foods and names that `q` asks for, as they were understood.")
    needs: list[str] = Field(description="The needs that `q` was understood to have, such as 带饭 or 不用烤箱.")
    approximate: bool = Field(description="No dish answers all of `q`, and these answer part of it.")


class IngredientItem(BaseModel):
    model_config = ConfigDict(from_attributes=True)  # As in RecipeItem, this is quicker than ninja's Schema.

    text: str = Field(description="The whole line, which may list several ingredients.")
    name: str
    quantity: float | None
    quantity_max: float | None
    unit: str
    note: str
    food: str | None = Field(description="The dictionary's name for it.")
    recognised: bool
    optional: bool

    @field_validator("food", mode="before")
    @staticmethod
    def _name_of(food: Food | None) -> str | None:
        return food.name if food else None


class ServingFigures(BaseModel):
    """A figure is null only where the recipe publishes the others without it."""

    kcal: float
    protein: float | None = Field(description="In grams, as are fat and carbohydrate.")
    fat: float | None
    carbohydrate: float | None
    sodium_mg: float | None


class RecipeDetail(BaseModel):
    id: int
    key: str
    title: str
    description: str
    photo: str = Field(description="The photo's address, or empty.")
    ingredients: list[IngredientItem]
    steps: list[str]
    notes: str
    contains: list[str] = Field(description="The classes that its ingredients, title or steps show.")
    may_contain: list[str] = Field(description="Further classes that its mixtures often hold, or its remarks name.")
    unrecognised: list[str] = Field(description="Ingredients that could hold any class.")
    category: str
    cuisine: str
    flavour: str
    technique: str
    inferred: list[str] = Field(description="The fields that hold an estimate, because the recipe states none.")
    tags: list[str]
    minutes: int | None
    difficulty: int | None
    servings: int | None = Field(description="Of the recipe as written, whatever `times` is.")
    nutrition: ServingFigures | None = Field(description="For one serving: as published, or else estimated.")
    url: str = Field(description="The recipe's page.")
    source: str
    source_url: str
    author: str
    licence: str


@router.get("recipes", response=Found)
def list_recipes(request: HttpRequest, asked: Query[Asked]) -> HttpResponse:
    """List, search, or cook from the fridge. A signed-in caller's restrictions and pantry apply too."""
    catalogue = catalogue_for(request.user)
    query = read_query(asked.q.strip(), catalogue)
    available = available_foods(request, catalogue) if asked.have else None
    filters = replace(Filters.of(request.GET), photo=asked.photo, unknown=asked.unknown)
    restrictions = checked_restrictions(request, catalogue)
    member = request.user if request.user.is_authenticated else None
    results = find_recipes(
        catalogue, restrictions, filters, query, available if available and available.have else None, member
    )
    items = [
        vars(card) | {"missing": results.shortfalls and results.shortfalls.missing(card.row)}
        for card in cards(catalogue, results.rows(slice(asked.offset, asked.offset + asked.limit)))
    ]
    avoided = restrictions | query.restrictions
    found = {
        "items": items,
        "count": results.count,
        "hidden": results.refused + results.hidden,
        "undecided": results.undecided,
        "avoided": sorted(avoided.classes) + sorted(avoided.foods),
        "read_as": query.wanted.text,
        "needs": [asked.written if asked.is_refused else asked.need.name for asked in query.needs],
        "approximate": results.approximate,
    }
    # pydantic writes the JSON in a third of the time that ninja takes for it.
    return HttpResponse(Found.model_validate(found).model_dump_json(), content_type="application/json; charset=utf-8")


@router.get("recipes/{id}", response=RecipeDetail)
def get_recipe(
    request: HttpRequest,
    id: int,  # noqa: A002
    times: float = Query(1, ge=LEAST_TIMES, le=MOST_TIMES, description="Scales `ingredients` and `steps`."),
) -> dict[str, Any]:
    """Return one recipe, whatever the caller's restrictions. `name` and `unit` are as each line wrote them."""
    recipe, lexicon = get_object_or_404(Recipe.objects.visible_to(request.user), pk=id), current_lexicon()
    contents = read_contents(
        recipe.title, recipe.ingredients, steps_to_read(recipe.steps), lexicon, remarks_text(recipe)
    )
    doubts = CLASSES.keys() - contents.contains if are_too_long(recipe.steps) else contents.may_contain
    catalogue = catalogue_for(request.user)
    row = catalogue.row_of(recipe.pk)
    lines, steps = scale_recipe(recipe.ingredients, recipe.steps, exact_times(times), lexicon)
    return {
        **vars(recipe),
        **with_estimates(vars(recipe), catalogue, row),
        "photo": photo_url(recipe.photo, "page"),
        "ingredients": [each for each in read_lines(lines, lexicon) if each.is_food],
        "steps": steps,
        "nutrition": serving_figures(catalogue, row),
        "contains": sorted(contents.contains),
        "may_contain": sorted(doubts),
        "unrecognised": contents.unrecognised,
        "url": recipe.get_absolute_url(),
        "source_url": recipe.url,
    }
