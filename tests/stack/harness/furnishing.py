"""Puts something on every page. It runs in the site's own shell, through `Site.python`."""

import json
from datetime import timedelta
from random import Random

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.test import Client

from games.engine.rules import Rules
from games.friends import challenges, friendships
from games.players.accounts.guests import create_guest
from games.players.accounts.tokens import create_token
from games.players.models import Player
from games.replays.sources import find_source
from games.replays.uploads import store_upload
from games.tables.models import SavedRules, Table
from games.tables.play.opening import open_table
from games.tables.seats.private_links import link_key
from games.tables.state import Occupant, Person
from leagues.moderation.decisions import warn
from leagues.moderation.reports import file_report
from leagues.ratings import boards, ledger
from leagues.ratings.games import open_rated_table
from leagues.ratings.models import Pool
from leagues.seasons import setup
from leagues.seasons.entries import entering
from leagues.seasons.models import Season
from leagues.seasons.queries import fixtures_of
from leagues.tournaments.hall.cards import card_path
from spadesite.ops.demo import Demo
from tests.games.replays.games import made_up_review
from tests.games.sheets.sheets import sheet_of
from tests.leagues.daily.days import furnish_days
from tests.leagues.tournaments.evenings import furnish_evenings
from tests.leagues.tournaments.hall.halls import drawn


def furnish():
    """The values for the addresses in `tour.PAGES`, and under "sessions" a cookie for each of its visitors."""
    demo = Demo()
    organiser = Player.objects.create_user("tour-organiser")
    staff = Player.objects.create_user("tour-staff", is_staff=True)
    players = [Player.objects.create_user(f"Tourist-{letter}") for letter in "ABCDEFGHIJKLMNOP"]
    demo.levels = {player.pk: "easy" for player in players}
    member, friend, asker, rival = players[:4]

    game = _play_rated_games(demo, players[:4])
    demo.play_league(organiser, players)
    season = Season.objects.get(members__player=member)
    fixtures = fixtures_of(member).order_by("pk")
    entering_season = _open_a_season(organiser, season)
    invited = entering.sign_up(rival, entering_season, None, "Late Comers").members.get(player=None)

    friendships.ask(member, friend)
    friendships.accept(friend, member)
    friendships.ask(asker, member)
    report = file_report(member, rival, "spoiling", "Bid nil with the ace of spades.", Table.objects.get(pk=game))
    warn(staff, rival, "Play to win.")
    create_token(member, "My bot")
    SavedRules.objects.create(player=member, name="Fridays", rules=Rules(target=300).options())
    member.email = "tourist@example.com"
    member.set_password("seven of clubs")
    member.save()
    address = EmailAddress.objects.create(user=member, email=member.email, primary=True)
    sheet = sheet_of("classic", "3 nil 4 4 / 4 0 4 5", keeper=member)
    visitors = {"member": member, "organiser": organiser, "staff": staff}

    return {
        "sessions": {role: _log_in(player) for role, player in visitors.items()},
        **furnish_evenings(staff, member),
        "table_card": card_path(drawn(host=organiser, pairs=2), 1),
        "member": member.username,
        "past_day": furnish_days(member),
        "rival": rival.pk,
        "friend": friend.pk,
        "challenged_at": challenges.challenge(friend, member),
        "game": game,
        "drill": made_up_review(game, member, Random(0)).pk,
        "sheet": sheet.pk,
        "sheet_key": sheet.key,
        "private_seat": _private_seat(),
        "upload": store_upload(json.dumps(find_source(game, False).record()).encode()).pk,
        "report": report.pk,
        "league": season.league.slug,
        "league_id": season.league.pk,
        "season": season.pk,
        "played": fixtures.first().pk,
        "to_play": fixtures.last().pk,
        "entering": entering_season.pk,
        "welcome": season.league.invite_token,
        "join": entering_season.invite_token,
        "invitation": invited.token,
        "email_key": EmailConfirmationHMAC(address).key,
        "reset_key": f"{user_pk_to_url_str(member)}-{default_token_generator.make_token(member)}",
    }


def _play_rated_games(demo, players):
    """Returns the last."""
    for _game in range(3):
        game = open_rated_table(Pool.PEOPLE, Rules(max_hands=2), [Occupant(Person.of(one)) for one in players]).id
        demo.play(game)
    ledger.rate_ended_games()
    boards.take_snapshots()
    return game


def _private_seat():
    guest = create_guest("Gil")
    table = open_table(Rules(), [Occupant(Person.of(guest)), *[Occupant()] * 3], Person.of(guest))
    return f"{link_key(table, guest)}/{table.id}"


def _open_a_season(organiser, last):
    start = last.ends_on + timedelta(days=1)
    dates = {"starts_on": start, "ends_on": start + timedelta(weeks=9)}
    season = Season(league=last.league, name="Season 2", time_zone="UTC", rules=last.rules, **dates)
    setup.create_season(organiser, season, ["Division 1"])
    return season


def _log_in(player):
    client = Client()
    client.force_login(player)
    return client.session.session_key
