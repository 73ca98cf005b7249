"""Hand each member's menu, shopping list and companions to their household, which bears the same id."""

from typing import Any

from django.conf import settings
from django.db import migrations, models


def seat_members(apps: Any, schema_editor: Any) -> None:
    meals = apps.get_model("kitchen", "Meal")
    seat = meals.members.through
    seats = (seat(meal_id=pk, member_id=owner) for pk, owner in meals.objects.values_list("pk", "household"))
    seat.objects.bulk_create(seats, batch_size=1000)
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table that has checks waiting.


def hand_over(model: str, related_name: str, *, db_index: bool = True) -> list[Any]:
    owner = models.ForeignKey("kitchen.household", models.CASCADE, related_name=related_name, db_index=db_index)
    return [migrations.RenameField(model, "member", "household"), migrations.AlterField(model, "household", owner)]


class Migration(migrations.Migration):
    dependencies = [("kitchen", "0004_households"), ("accounts", "0005_member_household")]

    operations = [
        migrations.RemoveConstraint("meal", "one_meal_a_sitting"),
        migrations.RemoveConstraint("tick", "one_tick_a_line"),
        migrations.RenameModel("Dish", "MenuItem"),
        migrations.RenameModel("Extra", "ShoppingRecipe"),
        *hand_over("companion", "companions"),
        *hand_over("meal", "meals", db_index=False),
        *hand_over("shoppingrecipe", "shopping_recipes"),
        *hand_over("ownline", "own_lines"),
        *hand_over("tick", "ticks", db_index=False),
        migrations.AddConstraint(
            "meal", models.UniqueConstraint(fields=("household", "date", "kind"), name="one_meal_a_sitting")
        ),
        migrations.AddConstraint("tick", models.UniqueConstraint(fields=("household", "key"), name="one_tick_a_line")),
        migrations.AddField(
            "meal", "members", models.ManyToManyField(blank=True, related_name="meals", to=settings.AUTH_USER_MODEL)
        ),
        migrations.RunPython(seat_members),
    ]
