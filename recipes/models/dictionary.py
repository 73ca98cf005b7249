"""These models hold the dictionaries. Every write raises the dictionary's revision in its transaction."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from food.text.normalise import normalise
from recipes import revisions

LONGEST_WORD = 60  # characters
MOST_CUE_WEIGHT = 10_000  # a cue for a time weighs its minutes


class Role(models.TextChoices):
    MAIN = "main", _("Main ingredient")
    SEASONING = "seasoning", _("Seasoning")
    STAPLE = "staple", _("Staple")
    OTHER = "other", _("Not a food")


class Aisle(models.TextChoices):
    VEGETABLES = "vegetables", _("Vegetables")
    MUSHROOMS = "mushrooms", _("Mushrooms")
    FRUIT = "fruit", _("Fruit")
    MEAT = "meat", _("Meat")
    SEAFOOD = "seafood", _("Fish and seafood")
    EGGS_DAIRY = "eggs-dairy", _("Eggs and dairy")
    TOFU = "tofu", _("Tofu")
    GRAINS = "grains", _("Rice, flour and noodles")
    DRY_GOODS = "dry-goods", _("Dry goods")
    SEASONINGS = "seasonings", _("Seasonings")
    BAKING = "baking", _("Baking")
    DRINKS = "drinks", _("Drinks")
    OTHER = "other", _("Other")


class Colour(models.TextChoices):
    RED = "red", _("Red")
    ORANGE = "orange", _("Orange")
    YELLOW = "yellow", _("Yellow")
    GREEN = "green", _("Green")
    BLUE = "blue", _("Blue")
    PURPLE = "purple", _("Purple")
    PINK = "pink", _("Pink")
    BROWN = "brown", _("Brown")
    WHITE = "white", _("White")
    BLACK = "black", _("Black")


def site_key() -> str:
    """Return a key for an entry that the site made itself. No shipped key has its prefix."""
    return f"site-{uuid4().hex[:12]}"


def validate_words(words: list[str]) -> None:
    if any(len(word) > LONGEST_WORD for word in words):
        raise ValidationError(_("A word may have at most %(limit)d characters."), params={"limit": LONGEST_WORD})


def validate_name(name: str) -> None:
    """Refuse a name without letters, since a food called 2 or - would be found all over every recipe."""
    if name.isascii() and not any(map(str.isalpha, name)):
        raise ValidationError(_("“%(name)s” has no letters, so it cannot name a food."), params={"name": name})


def validate_names(names: list[str]) -> None:
    validate_words(names)
    for name in names:
        validate_name(name)


class EntryQuerySet(models.QuerySet):
    """This query set raises the revision for bulk writes, which skip `save`. `bulk_update` goes through `update`."""

    @transaction.atomic
    def update(self, **values: Any) -> int:
        revisions.advance("dictionary")
        return super().update(**values)

    @transaction.atomic
    def bulk_create(self, entries: Iterable[Any], *arguments: Any, **options: Any) -> list[Any]:  # type: ignore[override]
        if entries := list(entries):
            revisions.advance("dictionary")
        return super().bulk_create(entries, *arguments, **options)

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        revisions.advance("dictionary")
        return super().delete()

    delete.queryset_only = True  # type: ignore[attr-defined]


class Entry(models.Model):
    """This is the base of every dictionary's model."""

    objects = EntryQuerySet.as_manager()

    class Meta:
        abstract = True

    @transaction.atomic
    def save(self, **options: Any) -> None:
        revisions.advance("dictionary")
        super().save(**options)

    @transaction.atomic
    def delete(self, **options: Any) -> tuple[int, dict[str, int]]:  # type: ignore[override]
        revisions.advance("dictionary")
        return super().delete(**options)


class Food(Entry):
    key = models.CharField(_("key"), max_length=LONGEST_WORD, unique=True, default=site_key, editable=False)
    name = models.CharField(_("name"), max_length=LONGEST_WORD, validators=[validate_name])
    names = models.JSONField(_("other names"), default=list, blank=True, validators=[validate_names])
    english = models.JSONField(_("English names"), default=list, blank=True, validators=[validate_names])
    parent = models.ForeignKey(
        "self", models.RESTRICT, "kinds", to_field="key", null=True, blank=True, verbose_name=_("is a kind of")
    )
    role = models.CharField(_("role"), max_length=20, choices=Role, default=Role.MAIN)
    aisle = models.CharField(_("aisle"), max_length=20, choices=Aisle, default=Aisle.OTHER)
    contains = models.JSONField(_("contains"), default=list, blank=True)
    may_contain = models.JSONField(_("may contain"), default=list, blank=True)
    covers = models.JSONField(_("avoided with it"), default=list, blank=True, validators=[validate_names])
    perishable = models.BooleanField(_("perishable"), default=False)
    assumed = models.BooleanField(_("taken to be at home"), default=False)
    distinct = models.BooleanField(_("no stand-in for its parent"), default=False)
    colour = models.CharField(_("colour"), max_length=20, choices=Colour, blank=True)

    class Meta:
        verbose_name = _("food")
        verbose_name_plural = _("foods")

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, **options: Any) -> None:
        """Save the food, and keep a former name among its other names, since restrictions and recipes may use it.

        The names are checked after writing, when the revision's lock keeps two editors from each passing on their own.
        """
        former = Food.objects.filter(pk=self.pk).values_list("name", flat=True).first()
        if former and normalise(former) not in map(normalise, (self.name, *self.names, *self.english)):
            self.names = [*self.names, former]
            if fields := options.get("update_fields"):
                options["update_fields"] = {*fields, "names"}
        super().save(**options)
        self.clean()

    def clean(self) -> None:
        FoodNameValidator().admit(self)


class FoodNameValidator:
    """This checks foods' names and parents against all other foods, which it reads once for many checks."""

    def __init__(self) -> None:
        self.foods = Food.objects.in_bulk(field_name="key")
        self.parents = {key: food.parent_id for key, food in self.foods.items()}
        self.owners: defaultdict[str, list[Food]] = defaultdict(list)
        for food in self.foods.values():
            self._enter_names(food)

    def find(self, name: str) -> Food | None:
        """Return the food that has this name or key."""
        owners = self.owners.get(normalise(name))
        return self.foods[owners[0].key] if owners else self.foods.get(name)

    def admit(self, food: Food) -> None:
        """Record a food, or raise ValidationError if it takes another's name or would be a kind of itself."""
        problems = defaultdict(list)
        for field, names in (("name", [food.name]), ("names", food.names), ("english", food.english)):
            for name in names:
                if others := [other for other in self.owners.get(normalise(name), ()) if other.key != food.key]:
                    message = _("“%(name)s” is already a name of %(food)s.")
                    problems[field].append(message % {"name": name, "food": others[0]})
        if is_own_ancestor(food.key, self.parents | {food.key: food.parent_id}):
            problems["parent"].append(str(_("A food cannot be a kind of itself, or of one of its own kinds.")))
        if problems:
            raise ValidationError(dict(problems))
        self.foods[food.key], self.parents[food.key] = food, food.parent_id
        self._enter_names(food)

    def _enter_names(self, food: Food) -> None:
        for name in (food.name, *food.names, *food.english):
            self.owners[normalise(name)].append(food)


def is_own_ancestor(key: str, parents: dict[str, str | None]) -> bool:
    line = [key]
    while (parent := parents.get(line[-1])) and parent not in line:
        line.append(parent)
    return parent == key


class Word(Entry):
    """A word is stored normalised, which is the spelling that texts are compared in."""

    word = models.CharField(_("word"), max_length=LONGEST_WORD, unique=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.word

    def save(self, **options: Any) -> None:
        self.clean()
        super().save(**options)

    def clean(self) -> None:
        self.word = normalise(self.word).strip()


class CustomWord(Word):
    tag = models.CharField(
        _("word class"),
        max_length=8,
        default="n",
        validators=[RegexValidator(r"\A[a-z]+\Z", _("A word class is written in small letters, such as n or v."))],
        help_text=_("As in jieba: n is a noun, v a verb, a an adjective."),
    )

    class Meta:
        verbose_name = _("custom word")
        verbose_name_plural = _("custom words")


class StopWord(Word):
    class Meta:
        verbose_name = _("stop word")
        verbose_name_plural = _("stop words")


class SynonymGroup(Entry):
    key = models.CharField(_("key"), max_length=LONGEST_WORD, unique=True, default=site_key, editable=False)
    words = models.JSONField(_("words"), default=list, validators=[validate_words])
    weight = models.FloatField(
        _("weight"),
        default=1.0,
        validators=[MinValueValidator(0.01), MaxValueValidator(1)],
        help_text=_("1 where the words mean just the same, less where they are only close."),
    )
    borrowed = models.BooleanField(
        _("from a thesaurus"), default=False, help_text=_("Such a group never makes two of the site's foods alike.")
    )

    class Meta:
        verbose_name = _("synonym group")
        verbose_name_plural = _("synonym groups")

    def __str__(self) -> str:
        return " = ".join(self.words)


class Cue(Entry):
    class Attribute(models.TextChoices):
        FLAVOUR = "flavour", _("flavour")
        TECHNIQUE = "technique", _("technique")
        CATEGORY = "category", _("category")
        CUISINE = "cuisine", _("cuisine")
        STYLE = "style", _("kind of dish")
        EQUIPMENT = "equipment", _("equipment")
        MINUTES = "minutes", _("minutes")
        TRAIT = "trait", _("trait")
        SEASON = "season", _("season")
        SUITS = "suits", _("suits")
        OCCASION = "occasion", _("occasion")
        FOOD = "food", _("food")

    class Place(models.TextChoices):
        TITLE = "title", _("A word of the title")
        TEXT = "text", _("A word anywhere, best in the title")
        STEPS = "steps", _("A word of the steps")
        FOODS = "foods", _("A food, or any kind of it")
        MAIN = "main", _("A main food, or any kind of it")
        FACTS = "facts", _("Another fact of the dish")
        LINE = "line", _("The whole name in an ingredient line")

    word = models.CharField(
        _("word"), max_length=LONGEST_WORD, help_text=_("汤$ must end the title. 花椒+辣椒 needs both foods.")
    )
    place = models.CharField(_("looked for as"), max_length=20, choices=Place, default=Place.TITLE)
    attribute = models.CharField(_("attribute"), max_length=20, choices=Attribute)
    value = models.CharField(_("speaks for"), max_length=50)
    weight = models.FloatField(
        _("weight"),
        default=4.0,
        validators=[MinValueValidator(-MOST_CUE_WEIGHT), MaxValueValidator(MOST_CUE_WEIGHT)],
        help_text=_("The value with the highest sum wins, from 1 up. A negative weight speaks against it."),
    )

    class Meta:
        verbose_name = _("cue")
        verbose_name_plural = _("cues")
        constraints = [models.UniqueConstraint(fields=["attribute", "value", "place", "word"], name="one_weight_a_cue")]

    def __str__(self) -> str:
        return f"{self.word} → {self.value}"


class InstalledDictionary(models.Model):
    """The single row holds the shipped entries as last installed, so that an upgrade can tell what editors changed."""

    digest = models.CharField(max_length=64)
    entries = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
