import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("kitchen", "0005_shared_menu_and_list"),
        ("recipes", "0004_composition_variants"),
    ]

    operations = [
        migrations.AddField(
            model_name="recipe",
            name="household",
            field=models.ForeignKey(
                db_index=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="recipes",
                to="kitchen.household",
            ),
        ),
        migrations.AddField(
            model_name="recipe",
            name="original",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="copies",
                to="recipes.recipe",
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="private",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="recipe",
            name="revision",
            field=models.BigIntegerField(default=0, editable=False),
        ),
        migrations.AddIndex(
            model_name="recipe",
            index=models.Index(fields=["household", "revision"], name="recipe_revisions"),
        ),
    ]
