"""These schemas say how a recipe appears in the API's lists. Each schema is filled from a `Card`."""

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict


class RecipeItem(BaseModel):
    # This is no ninja Schema, which would look up every field of every item through a wrapper in Python.
    model_config = ConfigDict(from_attributes=True)

    id: int
    key: str
    title: str
    url: str = Field(description="The recipe's page.")
    photo: str = Field(description="The address of a small photo, or empty.")
    minutes: int | None
    difficulty: int | None = Field(description="From 1 to 5.")
    servings: int | None
    category: str
    cuisine: str
    flavour: str
    technique: str
    inferred: list[str] = Field(description="The fields that hold an estimate, because the recipe states none.")
    foods: list[str] = Field(description="Up to three main foods.")
    is_private: bool = Field(description="Only the caller's household sees the recipe.")


class ScoredItem(RecipeItem):
    score: float
    reasons: list[str]


class ScoredItems(Schema):
    items: list[ScoredItem]
    hidden: int = Field(description="How many more dishes the caller's restrictions hide.")
