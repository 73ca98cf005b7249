"""Put each member into the household that bears their id, which now holds their pantry."""

from typing import Any

from django.db import migrations, models


def put_members_into_households(apps: Any, schema_editor: Any) -> None:
    apps.get_model("accounts", "Member").objects.update(household=models.F("pk"))
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table that has checks waiting.


def household_field(*, null: bool) -> models.ForeignKey:
    return models.ForeignKey("kitchen.household", models.PROTECT, related_name="members", editable=False, null=null)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_dietary_goal"), ("kitchen", "0004_households")]

    operations = [
        migrations.AddField("member", "household", household_field(null=True)),
        migrations.RunPython(put_members_into_households),
        migrations.AlterField("member", "household", household_field(null=False)),
        migrations.RemoveField("member", "pantry"),
        migrations.RemoveField("member", "lacking"),
        migrations.AddField(
            "member", "regular", models.BooleanField(default=True, verbose_name="usually eats with us")
        ),
    ]
