from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("kitchen", "0007_kitchen_answers_and_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="household",
            name="aisle_order",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
