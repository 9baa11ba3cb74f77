from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0008_company"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="kind",
            field=models.CharField(default="casual", help_text="Names its terms.", max_length=24),
        ),
        migrations.AlterField(
            model_name="move",
            name="kind",
            field=models.CharField(
                choices=[
                    ("seat", "Seat change"),
                    ("host", "New host"),
                    ("entropy", "A player's randomness"),
                    ("start", "Start"),
                    ("deal", "Deal"),
                    ("action", "Action"),
                    ("clock", "Clock restarted"),
                    ("resign", "Offer to resign"),
                    ("play-on", "Offer withdrawn"),
                    ("remove", "Removed by the host"),
                    ("watch", "Spectators on or off"),
                    ("handover", "A bot's seat offered"),
                    ("end", "End"),
                    ("rematch", "Rematch"),
                    ("event", "Counted for an event"),
                ],
                max_length=8,
            ),
        ),
    ]
