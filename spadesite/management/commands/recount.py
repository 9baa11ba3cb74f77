from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.stats.counting import recount


class Command(BaseCommand):
    help = "Work out every player's statistics and achievements again, from the stored games."

    def handle(self, *args: Any, **options: Any) -> None:
        seats = sum(tqdm(recount(), unit="batch", disable=None))
        self.stdout.write(f"{seats} seats counted")
