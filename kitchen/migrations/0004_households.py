"""Give each member a household with the member's own id, so that calendar events and signed ticks stay valid."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations, models


def give_each_member_a_household(apps: Any, schema_editor: Any) -> None:
    members, households = apps.get_model("accounts", "Member").objects, apps.get_model("kitchen", "Household")
    households.objects.bulk_create(
        (
            households(id=pk, pantry=pantry, lacking=lacking)
            for pk, pantry, lacking in members.values_list("pk", "pantry", "lacking")
        ),
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["pantry", "lacking"],
    )
    for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), [households]):
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("kitchen", "0003_dietary_goal"), ("accounts", "0004_dietary_goal")]

    operations = [
        migrations.AlterField(
            "household",
            "member",
            models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
        ),
        migrations.RenameField("household", "member", "id"),
        migrations.AddField("household", "pantry", models.JSONField(blank=True, default=list, verbose_name="pantry")),
        migrations.AddField(
            "household", "lacking", models.JSONField(blank=True, default=list, verbose_name="basics not at home")
        ),
        migrations.RunPython(give_each_member_a_household),
    ]
