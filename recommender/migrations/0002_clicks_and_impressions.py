from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("recommender", "0001_initial")]

    operations = [
        migrations.RemoveConstraint("Opening", "one_opening_a_day"),
        migrations.RemoveConstraint("Showing", "one_showing_a_day"),
        migrations.RenameModel("Opening", "Click"),
        migrations.RenameModel("Showing", "Impression"),
        migrations.AddConstraint(
            "Click", models.UniqueConstraint(fields=["member", "recipe", "day"], name="one_click_a_day")
        ),
        migrations.AddConstraint(
            "Impression", models.UniqueConstraint(fields=["day", "section"], name="one_impression_count_a_day")
        ),
    ]
