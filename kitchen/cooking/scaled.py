"""Present a recipe in the amounts that a reader has chosen."""

from food.lexicon import Lexicon
from food.lines.metric import has_imperial, to_metric
from food.lines.scaling import is_oversized, scale_recipe
from kitchen.cooking.batch import BatchSize
from kitchen.cooking.columns import Columns, in_columns
from recipes.models import Recipe
from recipes.views import step_photos


class ScaledRecipe:
    """This holds a recipe's lines and steps at one batch size, as its page and the cooking view show them."""

    def __init__(self, recipe: Recipe, batch: BatchSize, lexicon: Lexicon) -> None:
        self._recipe, self._lexicon = recipe, lexicon
        lines, steps = recipe.ingredients, recipe.steps
        self.offers_metric = not is_oversized(lines, steps) and has_imperial("\n".join([*lines, *steps]))
        if batch.is_metric and self.offers_metric:
            lines = [to_metric(line, lexicon, is_line=True) for line in lines]
            steps = [to_metric(step, lexicon) for step in steps]
        self.lines, self.steps = scale_recipe(lines, steps, batch.times, lexicon)

    def columns(self) -> list[Columns]:
        if is_oversized(self.lines):
            return [Columns(line) for line in self.lines]
        return [in_columns(line, self._lexicon) for line in self.lines]

    def steps_with_photos(self) -> list[tuple[str, list[str]]]:
        return list(zip(self.steps, step_photos(self._recipe), strict=False))
