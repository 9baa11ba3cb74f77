"""Telling people what they have just achieved for the first time."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import ngettext

from games.players.notices import notices_to, notify_all
from games.stats.achievements import ACHIEVEMENTS
from games.stats.models import Feat
from games.stats.queries import counted_seats


def announce(feats: Sequence[Feat]) -> None:
    """`feats` are of one game. Each person gets one notice at most, and none if the game is held or void."""
    notices = []
    for seat in counted_seats().filter(pk__in={feat.seat_id for feat in feats}).select_related("player"):
        names = [feat.name for feat in feats if feat.seat_id == seat.pk]
        other_games = counted_seats().filter(player=seat.player).exclude(pk=seat.pk)
        had = set(other_games.filter(feats__name__in=names).values_list("feats__name", flat=True).distinct())
        if titles := [str(ACHIEVEMENTS[name].title) for name in names if name not in had]:
            text = ngettext("New achievement: %(titles)s", "New achievements: %(titles)s", len(titles))
            url = f"{reverse('numbers')}#achievements"
            notices += notices_to([seat.player], text % {"titles": " · ".join(titles)}, url)
    notify_all(notices)
