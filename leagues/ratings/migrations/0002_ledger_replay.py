from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LedgerReplay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "pool",
                    models.CharField(
                        choices=[("people", "Solo"), ("pairs", "Pairs"), ("bots", "With bots")],
                        max_length=8,
                        unique=True,
                    ),
                ),
                ("reached", models.IntegerField(help_text="The number of the last game replayed.")),
                ("voided", models.JSONField(default=list, help_text="The games that it has left out.")),
                (
                    "skills",
                    models.JSONField(
                        default=list, help_text="The id, rating and doubt of each player that it affects."
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="ratedgame",
            index=models.Index(condition=models.Q(("void", True)), fields=["pool"], name="rated_game_void"),
        ),
    ]
