from typing import Any

from django.core.management import BaseCommand, CommandError

from spadesite.management.database import migrate
from spadesite.ops.demo import Demo, has_real_data


class Command(BaseCommand):
    help = "Fill an empty site with games played by bots, rankings, a league in mid-season and tournaments."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        if has_real_data():
            raise CommandError(
                "This site already has players, games or leagues, so it is left as it is. "
                "Set SPADES_DATA_DIR to a new folder to try the demo."
            )
        self.stderr.write("The bots are playing…", style_func=str)
        demo = Demo()
        organiser = demo.fill()
        self.stdout.write("Run `spadesite serve`, and log in as the league's organiser:")
        self.stdout.write(f"  username: {organiser.username}\n  password: {demo.password}")
