"""A site with one of everything on it, and seven kinds of visitor."""

import json
from datetime import timedelta
from random import Random
from types import SimpleNamespace

from django.utils import timezone

from games.friends import challenges, friendships
from games.players.accounts.blocks import block
from games.players.accounts.tokens import create_token
from games.replays.uploads import store_upload
from games.tables.models import Move, SavedRules, Table
from games.tables.seats import asking, leaving, private_links
from leagues.daily.models import DailyDeal, today
from leagues.ranked import partners, queueing
from leagues.ranked.models import Challenge, RuleSet
from leagues.seasons import setup
from leagues.seasons.models import Member
from leagues.seasons.results import calendars, recording
from leagues.seasons.schedule import arranging
from leagues.tournaments import chat, entering
from leagues.tournaments.hall.cards import card_path
from tests.games.friends.circles import befriend
from tests.games.replays.games import end, made_up_review, record
from tests.games.sheets.sheets import sheet_of
from tests.games.tables.builders import act, guest, member, play_out_the_hand, table_of
from tests.games.tables.claims import on_lead
from tests.leagues.moderation.cases import complaint
from tests.leagues.ranked.queues import pair_up
from tests.leagues.ratings.builders import rated_game
from tests.leagues.seasons.builders import enter, league_of, person, publish, season_of, start, unplayed
from tests.leagues.tournaments.builders import hosted
from tests.leagues.tournaments.hall import halls

BOTS = ("easy",) * 3


def visitors():
    """The player owns whatever a route is about. The other player is in their private league, and the member is not."""
    return SimpleNamespace(
        stranger=None,
        guest=guest(),
        member=person("Mia"),
        other=person("Oli"),
        player=member("Pat"),
        organiser=person("Ora"),
        staff=person("Sam", is_staff=True),
    )


def build_world():
    world = visitors()
    _add_people(world, world.player)
    _add_tables(world, world.player)
    _add_guests_seats(world, world.player)
    _add_league(world, world.player)
    _add_ranked(world, world.player)
    _add_tonight(world, world.player)
    _add_table_card(world)
    world.past_deal = DailyDeal.objects.create(day=today() - timedelta(days=1), closed_at=timezone.now())
    return world


def _add_people(world, player):
    world.friend, world.asker, world.asked, world.pest = map(person, ("Fay", "Abe", "Ada", "Pest"))
    world.loner = person("Lou")
    world.banned = person("Ben", is_active=False, ban_reason="Rude")
    befriend(player, world.friend)
    friendships.ask(world.asker, player)
    friendships.ask(player, world.asked)
    block(player, world.pest)
    create_token(player, "mine")
    world.token = player.tokens.get()
    world.saved = SavedRules.objects.create(player=player, name="Mine", rules={})
    world.sheet = sheet_of("classic", "3 3 3 3 / 4 3 3 3", keeper=player)
    world.hosted = hosted(host=player)
    world.hall = halls.under_way(player)
    world.report = complaint(world.friend, world.pest)


def _add_tables(world, player):
    rival = world.asker
    world.waiting = table_of(player)
    world.live = act(table_of(player, *BOTS), "look")
    Table.objects.filter(pk=world.live.id).update(created_at=timezone.now() + timedelta(seconds=1))  # their latest
    world.has_bid = act(table_of(player, *BOTS), "look, bid 3")
    world.has_the_rest = on_lead(player)
    world.face_down = table_of(player, *BOTS)
    world.closed = table_of(player, rival, "easy", "easy", columns={"spectators": False})
    world.between_hands = play_out_the_hand(table_of(player, *BOTS))
    world.left = leaving.leave(table_of(player, rival, "easy", "easy").id, player)
    world.deserted = leaving.leave(table_of(player, rival, "easy", "easy").id, rival)
    world.resigning = leaving.resign(table_of(player, "easy", rival, "easy").id, player)
    world.over = end(act(table_of(player, *BOTS), "look, bid 3"))
    world.drill = made_up_review(end(act(table_of(player, *BOTS), "look, bid 3")).id, player, Random(0))
    world.rated = rated_game([player, rival, world.friend, world.asked])
    world.record = json.dumps(record(world.over))
    world.upload = store_upload(world.record.encode())


def _add_guests_seats(world, player):
    world.guests = table_of(player, world.guest, "easy", "easy")
    world.private_key = private_links.link_key(world.guests, world.guest)
    world.absent, world.asked_for = (table_of(player, guest("Ann"), "easy", "easy") for _ in range(2))
    world.handed = table_of(player, world.guest, "easy", "easy")
    Move.objects.filter(table__in=[world.absent.id, world.asked_for.id, world.handed.id]).update(
        at=timezone.now() - timedelta(minutes=1)
    )
    asking.ask(world.asked_for.id, world.other, 1)
    asking.ask(world.handed.id, world.asker, 1)
    asking.hand_over(world.handed.id, player, world.asker.pk)


def _add_ranked(world, player):
    world.rule_set = RuleSet.objects.create(name="Short", rules={"max_hands": 1})
    partners.invite(world.friend, player.username)
    world.challenge = Challenge.objects.create(challenger=world.friend, opponent=player, rule_set=world.rule_set)
    world.challenged_at = challenges.challenge(world.friend, player)
    world.challenging_at = challenges.challenge(player, world.friend)
    pair_up(partner := person(), world.other)
    queueing.play_bots(partner, world.rule_set.pk, "easy")  # which the other player has yet to accept


def _add_league(world, player):
    world.league = league = league_of(world.organiser, is_public=False)
    setup.announce(world.organiser, league, "Welcome")
    world.season = season = season_of(0, league=league)
    world.entry = enter(season, player)
    enter(season), enter(season, world.other), enter(season)
    world.round = publish(start(season))
    world.fixture = fixture = next(each for each in unplayed(season) if each.place_of(player))
    assert not fixture.place_of(world.other)
    opponent = next(place.player for place in fixture.places.all() if place.entry != world.entry)
    world.moment = timezone.now() + timedelta(days=1)
    arranging.propose(opponent, fixture, world.moment)
    recording.report(opponent, fixture, [500, 300])
    world.draft = season.rounds.last().fixtures.first()

    world.open_play = season_of(0, "open", league=league, name="Summer")
    for each in (player, person(), person(), person()):
        enter(world.open_play, each)
    publish(start(world.open_play))

    world.entering = season_of(0, league=league, name="Autumn")
    world.unclaimed = enter(world.entering).members.first()
    Member.objects.filter(pk=world.unclaimed.pk).update(player=None, invited=None, email="kim@example.org")
    world.calendar = calendars.calendar_token(player)


def _add_table_card(world):
    world.seated = halls.drawn(pairs=2, host=world.loner).games.get()
    world.card_key = card_path(world.seated.tournament, 1).split("/")[-2]


def _add_tonight(world, player):
    world.tonight = hosted(host=world.loner, starts_at=timezone.now() + timedelta(days=1))
    world.half_pair = entering.enter(player, world.tonight, with_partner=True)
    chat.say(world.tonight, world.loner, "Welcome")
