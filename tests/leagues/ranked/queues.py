"""Members, queues and ranked games in a few words."""

from datetime import timedelta

from django.utils import timezone

from games.tables.models import Uptime
from leagues.ranked import partners, queueing
from leagues.ranked.matchmaker import run_queue
from leagues.ranked.models import Ticket
from leagues.ranked.web.fragments import pages
from tests.games.tables.builders import member
from tests.games.tables.pages import words_in


def members(count):
    return [member(f"Player{number}") for number in range(count)]


def pair_up(one, other):
    partners.invite(one, other.username)
    partners.accept_invitation(other, one.pk)


def queue_up(players, rule_set):
    for player in players:
        queueing.join(player, rule_set.pk)


def matched(players, rule_set):
    queue_up(players, rule_set)
    queueing.note_presence([player.pk for player in players])
    run_queue()
    return players


def all_accept(players):
    return [queueing.accept(player) for player in players][-1]


def in_ready_check():
    return set(Ticket.objects.exclude(ready_check=None).values_list("pk", flat=True))


def ids(players):
    return {player.pk for player in players}


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def site_up(since=3600, until=0):
    """Between these two numbers of seconds ago."""
    Uptime.objects.update_or_create(pk=1, defaults={"since": ago(since), "until": ago(until)})


def page_of(player):
    return words_in("".join(map(str, pages([player.pk])[player.pk].values())))
