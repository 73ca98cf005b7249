"""Say what a dish needs beyond what is at home."""

from collections.abc import Iterable

from django.utils.translation import gettext

from browse.fridge.available import AvailableFoods
from browse.fridge.ranking import MISSING, MISSING_UNKNOWN, need_keys
from food.lines.ingredients import WHOLE
from recipes.dictionary.names import food_name
from recipes.substitutes import substitute_name

MISSING_SHOWN = 4
SUBSTITUTES_SHOWN = 2


class Shortfalls:
    """This names the unmet needs of rows in the reader's language. Each need is worked out once for a whole page."""

    def __init__(self, available: AvailableFoods) -> None:
        self._available, self._needs = available, available.catalogue.terms("needs")
        self._unmet: dict[str, tuple[float, str, list[str]] | None] = {}

    def missing(self, row: int) -> list[str]:
        """Return the foods that a row asks for and that are not at home, with the main foods first."""
        return list(self._of(row))

    def notes(self, rows: Iterable[int]) -> list[list[str]]:
        """Return for each row the sentences on its card: what is missing, needed exactly, or can be replaced."""
        comma, nothing = gettext(", "), gettext("You have everything")
        few, many = gettext("Missing: %(foods)s"), gettext("Missing %(count)d: %(foods)s and more")
        exact, instead = gettext("Needs %(foods)s"), gettext("%(substitute)s can replace %(food)s")
        notes = []
        for row in rows:
            missing, kinds, replaced = self._sorted(row)
            wording = many if len(missing) > MISSING_SHOWN else few
            sentences = [
                missing and wording % {"foods": comma.join(missing[:MISSING_SHOWN]), "count": len(missing)},
                kinds and exact % {"foods": comma.join(kinds[:MISSING_SHOWN])},
                *(instead % {"food": food, "substitute": substitute} for food, substitute in replaced),
            ]
            notes.append([sentence for sentence in sentences if sentence] or [nothing])
        return notes

    def _sorted(self, row: int) -> tuple[list[str], list[str], list[tuple[str, str]]]:
        """Return a row's unmet needs in three groups: missing, nearly met, and replaceable with their substitutes."""
        available = self._available
        missing, kinds, replaced = [], [], list[tuple[str, str]]()
        for name, keys in self._of(row).items():
            substitute = available.substitutes.get(keys[0])
            if not available.nearly_at_home.isdisjoint(keys):
                kinds.append(name)
            elif substitute and len(replaced) < SUBSTITUTES_SHOWN:
                replaced.append((name, substitute_name(substitute, available.catalogue.lexicon)))
            else:
                missing.append(name)
        return missing, kinds, replaced

    def _of(self, row: int) -> dict[str, list[str]]:
        """Return the keys of each unmet need of a row by the need's name, the costliest first."""
        terms = self._needs.of(row)
        for term in terms:
            if term not in self._unmet:
                self._unmet[term] = self._describe(term)
        unmet = sorted(filter(None, map(self._unmet.get, terms)), key=lambda need: -need[0])
        return {name: keys for _, name, keys in unmet}

    def _describe(self, term: str) -> tuple[float, str, list[str]] | None:
        keys = need_keys(term)
        if not self._available.at_home.isdisjoint(keys):
            return None
        food = self._available.catalogue.lexicon.foods.get(keys[0].removeprefix(WHOLE))
        if food is None:
            return MISSING_UNKNOWN, term.removeprefix("?"), keys
        name = food_name(food)
        if food.key in self._available.at_home:  # Only a part is there, and the recipe asks for the whole.
            name = gettext("a whole %(animal)s") % {"animal": name.removesuffix("肉")}
        return MISSING.get(food.role, 0), name, keys
