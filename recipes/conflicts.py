"""Why one recipe does not suit a person, for the warning on its page. Lists are filtered by the index."""

from collections.abc import Iterator
from typing import NamedTuple

from food.contents import Contents, read_contents
from food.lexicon import Lexicon
from food.restrictions import Restrictions
from food.text.normalise import normalise
from recipes.models import Recipe
from recipes.restrictions import CLASSES


class Conflict(NamedTuple):
    avoided: str  # a class in the reader's language, or a food as typed; empty where any class may be at stake
    word: str  # as the recipe wrote it; empty where the recipe lists no ingredients
    certain: bool


def conflicts(restrictions: Restrictions, recipe: Recipe, lexicon: Lexicon) -> list[Conflict]:
    """The certain ones first. There are none just where the lists would offer the recipe."""
    if not restrictions:
        return []
    contents = read_contents(recipe.title, recipe.ingredients, recipe.steps, lexicon)
    text = normalise("\n".join([recipe.title, *recipe.ingredients, *recipe.steps]))
    found = list(_of_classes(restrictions.classes, contents))
    for name in sorted(restrictions.foods):
        alone = Restrictions(foods=frozenset([name]), unsafe=restrictions.unsafe & {name})
        found += _of_food(name, alone.widened(lexicon), contents, text)
    return sorted(dict.fromkeys(found), key=lambda conflict: not conflict.certain)


def _of_food(name: str, covered: Restrictions, contents: Contents, text: str) -> list[Conflict]:
    """The food itself where the recipe has it, and otherwise what is made of it."""
    if word := _word(name, contents, text):
        return [Conflict(name, word, True)]
    products = [
        Conflict(name, word, False) for other in sorted(covered.foods) if (word := _word(other, contents, text))
    ]
    classes = _of_classes(covered.classes, contents)
    return products + [conflict._replace(avoided=name) if conflict.avoided else conflict for conflict in classes]


def _of_classes(avoided: frozenset[str], contents: Contents) -> Iterator[Conflict]:
    causes = contents.contains | contents.may_contain
    for name, label in CLASSES.items():
        if name in avoided and name in causes:
            yield Conflict(str(label), causes[name], name in contents.contains)
    if avoided and not contents.is_known:
        yield from (Conflict("", word, False) for word in dict.fromkeys(contents.unrecognised or [""]))


def _word(name: str, contents: Contents, text: str) -> str:
    """The word by which the recipe holds an avoided food or a kind of it, if it does."""
    if not (kinds := contents.lexicon.kinds(name)):
        return name if normalise(name).strip() in text else ""
    return next((word for key, word in contents.words.items() if key in kinds), "")
