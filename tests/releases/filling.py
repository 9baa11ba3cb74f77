"""A little of everything that a site stores."""

import json

from allauth.socialaccount.models import SocialAccount
from django.test import override_settings

from games.engine.presets import PRESETS
from games.friends import friendships
from games.players.accounts import blocks
from games.players.accounts.tokens import create_token
from games.players.models import Player
from games.replays.uploads import store_upload
from games.tables.models import SavedRules, Table
from games.tables.play.practice import open_lesson
from games.tables.seats import chat, hosting, seating
from games.tables.state import Occupant, Person
from games.tables.storage.log import record_of
from games.venue.current import store
from games.venue.models import Document
from leagues.moderation import decisions
from leagues.moderation.reports import file_report
from leagues.ratings.boards import take_snapshots
from leagues.ratings.games import open_rated_table
from leagues.ratings.models import Pool, Rating
from spadesite.ops.demo import Demo
from tests.games.sheets.sheets import sheet_of
from tests.games.tables.builders import guest, member, play_until, table_of
from tests.leagues.daily.days import furnish_days
from tests.leagues.tournaments.evenings import furnish_evenings


@override_settings(SHUFFLE_WAIT_SECONDS=0)
def fill():
    demo, staff, visitor = Demo(), member("Staff", is_staff=True), guest("Zoë ♠")
    players = [Player.objects.create_user(f"Player{number}") for number in range(16)]
    ann, bob, cat, dan = players[:4]
    demo.levels = {player.pk: "easy" for player in players}
    demo.play_league(staff, players)
    people = [Occupant(Person.of(player)) for player in players[:4]]
    for pool in Pool.PEOPLE, Pool.PAIRS:
        demo.play(open_rated_table(pool, PRESETS["quick"], people).id)
    Rating.objects.update(games=20)
    take_snapshots()
    for preset in "jjdd", "blind-nil-200", "suicide", "two-player", "eight-player":
        demo.play(table_of(ann, *["easy"] * (PRESETS[preset].players - 1), preset=preset, max_hands=2).id)
    store_upload(json.dumps(record_of(Table.objects.latest("ended_at"))).encode())

    live = play_until(table_of(ann, bob, "easy", "medium"), lambda state: len(state.game.hand.plays) == 9)
    chat.say(live.id, bob, "Ça va? <b>")
    chat.set_muted(live.id, ann, bob.pk, muted=True)
    hosting.set_spectators(live.id, ann, allowed=False)
    hosting.offer_seat(live.id, ann, 2, offered=True)
    seating.sit(live.id, visitor, 2)
    table_of(cat, listed=True)
    open_lesson(visitor)

    Player.objects.filter(pk=ann.pk).update(theme="dark", four_colours=True, suit_order="CDHS")
    SavedRules.objects.create(player=ann, name="Ours", rules=PRESETS["jokers"].options())
    friendships.ask(ann, cat)
    friendships.accept(cat, ann)
    blocks.block(cat, dan)
    create_token(ann, "my bot")
    decisions.warn(staff, dan, "Be polite.", file_report(cat, dan, "abuse", "Rude."))

    sheet_of("classic", "3 nil 4 4 / 4 0 4 5", keeper=ann)
    furnish_evenings(staff, ann)
    furnish_days(bob)
    store(name="The Club", contact="host@example.org", banner="Welcome ♠")
    Document.objects.create(topic="about", text="## About {site}")
    SocialAccount.objects.create(user=cat, provider="google", uid="1", extra_data={"email": cat.email})
