"""Who may use each route. A route that is not here fails `test_routes.py`."""

from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine import Rules
from games.players.preferences import DEFAULTS
from games.tables.choosing.links import rules_link
from tests.games.tables.builders import PASSWORD

NOBODY = frozenset()
PLAYER, STAFF = frozenset({"player"}), frozenset({"staff"})
ORGANISERS = STAFF | {"organiser"}
LEAGUE = ORGANISERS | PLAYER | {"other"}
MEMBERS = LEAGUE | {"member"}
KNOWN = MEMBERS | {"guest"}
ALL = KNOWN | {"stranger"}
LOGGED_OUT = ALL - MEMBERS


class Route(NamedTuple):
    """`get` are shown the page. A POST of `data` changes something for `post`, and must change nothing for the rest.

    Where a POST changes nothing for anybody, or its form is left unfilled, `answers` are those who are not turned away.
    """

    name: str
    args: tuple = ()
    get: frozenset = NOBODY
    post: frozenset = NOBODY
    data: dict | None = None
    answers: frozenset | None = None


def routes(world):
    return [*_site(world), *_accounts(world), *_tables(world), *_replays(world), *_friends(world), *_ranked(world),
            *_staff(world), *_leagues(world), *_steps(world), *_api(world), *_playing(world),
            *_sheets(world), *_table_cards(world)]  # fmt: skip


def upload(content):
    return {"file": SimpleUploadedFile("file", content.encode())}


def _site(w):
    pages = (
        "home",
        "how-to-play",
        "about",
        "terms",
        "privacy",
        "manifest",
        "service-worker",
        "robots",
        "sitemap",
        "favicon.ico",
        "leaderboards",
        "notices",
        "numbers",
        "saved-rules",
    )
    yield from (Route(name, get=ALL) for name in pages)
    yield Route("daily", get=ALL, post=ALL)
    yield Route("daily-archive", get=ALL)
    yield Route("daily-day", (w.past_deal.day,), get=ALL, post=ALL)
    yield Route("tournaments", get=ALL)
    yield Route("new-tournament", get=ALL, answers=MEMBERS)
    yield Route("healthz", get=ALL)
    yield Route("logo")  # this site has none
    yield Route("metrics")  # nobody here has its token
    yield Route("leaderboard", ("people",), get=ALL)
    yield Route("profile", (w.player.username,), get=ALL)
    yield Route("member-numbers", (w.player.username,), get=ALL)
    yield Route("rated-game", (w.rated.id,), get=ALL)
    yield Route("tournament-log", (w.hosted.pk,), get=ALL)
    yield Route("tournament-host", (w.hosted.pk,), get=PLAYER | STAFF)
    yield Route("tournament-host-step", (w.hosted.pk, "cancel"), get=PLAYER | STAFF, post=PLAYER | STAFF)
    yield Route("tournament-host-step", (w.hosted.pk, "hide"), get=STAFF, post=STAFF)
    yield from _directing(w)


def _directing(w):
    hall, directors, game = w.hall.pk, PLAYER | STAFF, w.hall.games.get(state="final").pk
    score = {f"{w.hall.games.get(state='due').pk}-won_0": "on"}
    yield Route("new-hall", get=ALL, answers=MEMBERS)
    yield Route("hall-desk", (hall,), get=directors)
    yield Route("hall-sign-up-sheet", (hall,), get=directors, answers=directors, data={"text": "Kim & Lee"})
    yield Route("hall-step", (hall, "tables"), get=directors, post=directors, data={"count": 3})
    for args, officials in ((hall,), directors), ((hall, w.hall.volunteer_key), ALL):
        yield Route("hall-results", args, get=officials, post=officials, data=score)
        yield Route("hall-correction", (*args, "reopen", game), get=officials, post=officials, data={"reason": "Slip"})


def _accounts(w):
    yield Route("settings", get=ALL, post=ALL, data={"guest_name": "Kim", "time_zone": "Europe/Paris"})
    yield Route("preferences", answers=ALL, data=DEFAULTS)
    yield Route("download-data", get=KNOWN)
    yield Route("delete-account", get=KNOWN, post=KNOWN, data={"sure": "on", "password": PASSWORD})
    yield Route("tokens", get=MEMBERS, post=MEMBERS, data={"name": "Bot"})
    yield Route("revoke-token", (w.token.pk,), post=PLAYER)
    yield Route("delete-saved-rules", (w.saved.pk,), post=PLAYER)
    yield Route("block", (w.asked.pk,), post=ALL)
    yield Route("unblock", (w.pest.pk,), post=PLAYER)
    yield Route("report", (w.pest.pk,), get=KNOWN, post=KNOWN, data={"topic": "cheating", "text": "Signals"})

    newcomer = {"username": "Kim", "email": "kim@example.org", "password1": PASSWORD, "password2": PASSWORD}
    yield Route("account_signup", get=ALL, post=LOGGED_OUT, data=newcomer)
    yield Route("account_login", get=ALL, post=LOGGED_OUT, data={"login": "Pat", "password": PASSWORD})
    yield Route("account_logout", get=ALL, answers=ALL)
    yield Route("account_email", get=MEMBERS, answers=MEMBERS, data={"action_add": "", "email": "new@example.org"})
    for name in ("change_password", "set_password"):
        yield Route(f"account_{name}", get=MEMBERS, answers=MEMBERS)
    yield Route("account_reauthenticate", get=PLAYER, answers=PLAYER)  # the only one here with a password
    yield Route("account_reset_password", get=ALL, answers=ALL, data={"email": "pat@example.com"})
    yield Route("account_reset_password_from_key", ("1", "wrong"), get=ALL, answers=ALL)
    yield Route("account_confirm_email", ("wrong",), get=ALL)
    for name in ("inactive", "email_verification_sent", "reset_password_done", "reset_password_from_key_done"):
        yield Route(f"account_{name}", get=ALL)
    yield Route("account_request_login_code", get=ALL, answers=ALL, data={"email": "pat@example.com"})
    for name in ("google_login", "google_callback", "socialaccount_signup", "socialaccount_connections"):
        yield Route(name)  # this site has no keys: see test_google.py
    # Nobody here has been sent a code, so these only lead on to another page.
    yield Route("account_confirm_login_code", get=ALL)
    yield Route("account_request_reauthentication_code", get=PLAYER)
    yield Route("account_confirm_reauthentication_code", get=MEMBERS)


def _tables(w):
    yield Route("play-now", post=ALL)
    yield Route("learn", post=ALL)
    yield Route("family-questions", get=ALL, answers=ALL)
    code, use = rules_link(Rules(target=300), "Ours").split("/")[2], {"do": "play", "rules_name": "Ours", "bot": "easy"}
    yield Route("house-rules", (code,), get=ALL, post=ALL, data=use)
    yield Route("new-table", get=ALL, post=ALL, data={"name": "Kim", "preset": "classic", "visibility": "link"})
    yield Route("table", (w.live.id,), get=ALL)
    yield Route("table", (w.closed.id,), get=PLAYER)
    yield Route("join", get=ALL, answers=ALL, data={"code": "1234 5678"})
    yield Route("table-code", (w.live.id,), post=ALL)
    yield Route("table-code", (w.closed.id,), post=PLAYER)
    yield Route("table-people", (w.live.id,), get=PLAYER)
    yield Route("table-seats", (w.live.id,), get=PLAYER, post=PLAYER, data={"do": "bar-spectators"})
    # A GET of a button only leads back to the table.
    yield Route("table-sit", (w.waiting.id, 1), get=ALL, post=ALL, data={"name": "Kim"})
    yield Route("table-hint", (w.live.id,), get=ALL, answers=PLAYER)
    for button, table, data in [
        ("move", w.live, {"turn": w.live.turn, "action": "bid 3"}),
        ("undo", w.has_bid, {"turn": w.has_bid.turn}),
        ("the-rest", w.has_the_rest, {"turn": w.has_the_rest.turn}),
        ("start", w.waiting, {"level": "easy"}),
        ("leave", w.live, None),
        ("take-back", w.left, None),
        ("resign", w.live, None),
        ("play-on", w.resigning, None),
        ("claim", w.deserted, None),
        ("rematch", w.over, None),
        ("next-hand", w.between_hands, None),
    ]:
        yield Route(f"table-{button}", (table.id,), get=ALL, post=PLAYER, data=data)
    yield Route("table-always-look", (w.face_down.id,), get=ALL, post=KNOWN)  # each sets their own preference
    yield Route("table-continue", (w.guests.id,), get=ALL, answers=frozenset({"guest"}))
    yield Route("private-seat", (w.private_key, w.guests.id), get=ALL - PLAYER, post=ALL - PLAYER)  # it is the secret
    yield Route("private-seat", ("wrong", w.over.id), get=PLAYER)  # whoever has a seat is led to it
    yield Route("table-ask", (w.absent.id, 1), get=ALL, post=ALL - PLAYER)
    yield Route("table-asking", (w.asked_for.id,), get=ALL)
    yield Route("table-stop-asking", (w.asked_for.id,), get=ALL, post=frozenset({"other"}))
    yield Route("table-reclaim", (w.handed.id,), get=ALL, post=frozenset({"guest"}))
    for answer in ("hand-over", "decline"):
        yield Route(f"table-{answer}", (w.asked_for.id, w.other.pk), get=ALL, post=PLAYER)


def _replays(w):
    moment = {"at": 0, "seat": 0, "level": "easy"}
    yield Route("replays", get=ALL)
    yield Route("coach", get=ALL)
    yield Route("drill", (w.drill.pk,), get=PLAYER, post=PLAYER, data={"action": "bid 5"})
    yield Route("download-games", get=KNOWN)
    yield Route("upload", get=ALL, post=ALL, data=upload(w.record))
    for page, prefix, game, who in [
        ("replay", "replay", w.over.id, ALL),
        ("upload-replay", "upload", w.upload.pk, ALL),
        ("replay", "replay", w.live.id, NOBODY),
    ]:
        yield from (Route(name, (game,), get=who) for name in (page, f"{prefix}-check", f"{prefix}-record"))
        yield Route(f"{prefix}-review", (game,), get=who, post=who)
        yield Route(f"{prefix}-play", (game,), post=who, data=moment)


def _sheets(w):
    sheet, start = w.sheet.pk, {"preset": "classic", "name_0": "Kim", "dealer": 0, "renege_penalty": "set"}
    bids = {f"bid_{seat}": "3" for seat in range(4)}
    yield Route("new-sheet", get=ALL, post=ALL, data=start)
    yield Route("sheet", (sheet,), get=ALL, post=PLAYER, data={"part": "bids", "number": 1, **bids})
    yield Route("sheet-key", (sheet, w.sheet.key), get=ALL, post=ALL - PLAYER)  # the address is the secret
    yield Route("sheet-key", (sheet, "wrong"), get=PLAYER)  # a keeper is led to the sheet
    for name, args, data in [
        ("correct", (0,), {**bids, "side_books_0": 6, "side_books_1": 7}),
        ("adjust", (), {"token": "a", "side": 0, "sign": 1, "points": 5, "note": "Talk"}),
        ("dealer", (), {"seat": 3}),
        ("edit", (), start),
        ("keepers", (), None),
        ("delete", (), None),
    ]:
        yield Route(f"sheet-{name}", (sheet, *args), get=PLAYER, post=PLAYER, data=data)
    yield from (Route(f"sheet-{name}", (sheet, 0), post=PLAYER) for name in ("remove", "put-back"))
    yield Route("sheet-again", (sheet,), post=PLAYER)
    hand = {"hand": 1, "bids": ["3"] * 4, "tricks": [4, 3, 3, 3]}
    yield Route("api:new_sheet", post=KNOWN, data={"players": ["Ann", "Bob", "Cat", "Dan"]})
    yield Route("api:read_sheet", (sheet,), get=ALL)
    yield Route("api:add_hand", (sheet,), post=PLAYER, data=hand)


def _friends(w):
    yield Route("friends", get=ALL, post=MEMBERS, data={"username": w.loner.username})
    yield Route("friend-ask", (w.loner.pk,), post=MEMBERS)
    others = {"accept": w.asker, "decline": w.asker, "cancel": w.asked, "unfriend": w.friend, "play": w.friend}
    yield from (Route(f"friend-{button}", (other.pk,), post=PLAYER) for button, other in others.items())
    yield Route("table-invitations", (w.waiting.id,), get=ALL)  # empty for all but the table's players
    yield Route("table-invite", (w.waiting.id, w.friend.pk), post=PLAYER)
    yield Route("challenge", (w.friend.pk,), PLAYER, PLAYER, {"rule_set": w.rule_set.pk, "partner": w.loner.username})
    yield Route("table-challenge", (w.challenged_at,), get=MEMBERS, post=PLAYER)
    yield Route("challenge-withdraw", (w.challenging_at,), post=PLAYER)


def _ranked(w):
    yield Route("ranked", get=ALL)
    yield Route("ranked-join", post=MEMBERS - {"other"}, data={"rule_set": w.rule_set.pk})
    yield Route("ranked-bots", post=MEMBERS, data={"rule_set": w.rule_set.pk, "level": "easy"})
    yield from (Route(f"ranked-{part}", get=ALL) for part in ("call", "activity"))
    yield Route("ranked-meanwhile", post=MEMBERS - PLAYER)  # who has a game with bots to go back to
    yield Route("ranked-accept-challenge", data={"challenge": w.challenge.pk})  # the player has no partner yet
    yield Route("ranked-end-challenge", post=PLAYER, data={"challenge": w.challenge.pk})
    yield Route("ranked-invite", post=MEMBERS - {"other"}, data={"username": w.loner.username})
    for answer in ("accept", "decline"):
        yield Route(f"ranked-{answer}-invitation", post=PLAYER, data={"inviter": w.friend.pk})
    # These name nothing: each acts on the caller's own ticket or pair, and only the other player has one.
    yield from (Route(f"ranked-{button}", post=frozenset({"other"})) for button in ("cancel", "accept", "split"))


def _staff(w):
    reason = {"reason": "Because"}
    yield from (Route(f"staff-{page}", get=STAFF) for page in ("queue", "closed", "log", "players", "activity"))
    yield from (Route(f"staff-player{tab}", (w.pest.pk,), get=STAFF) for tab in ("", "-reports", "-games"))
    yield Route("staff-report", (w.report.pk,), get=STAFF)
    yield Route("staff-dismiss", (w.report.pk,), post=STAFF, data=reason)
    yield Route("staff-warn", (w.pest.pk,), post=STAFF, data=reason)
    yield Route("staff-ban", (w.pest.pk,), post=STAFF, data=reason | {"length": "1"})
    yield Route("staff-unban", (w.banned.pk,), post=STAFF, data=reason)
    yield Route("staff-void", (w.rated.id,), post=STAFF, data=reason)
    yield Route("admin:index", get=STAFF, answers=STAFF)
    yield Route("admin:login", get=ALL, data={"username": "Pat", "password": PASSWORD})


def _leagues(w):
    yield Route("leagues", get=ALL)
    yield Route("new-league", get=MEMBERS, post=MEMBERS, data={"name": "Friday League", "organisers": "Ora"})
    yield from (Route(name, (w.league.slug,), get=LEAGUE) for name in ("league", "league-log"))
    yield from (Route(name, (w.league.slug,), get=LEAGUE) for name in ("league-members", "league-all-time"))
    yield Route("league-welcome", (w.league.invite_token,), get=ALL, post={"member", "staff"})
    for tab in ("", "-schedule", "-crosstable", "-entries", "-rules", "-standings-csv", "-results-csv"):
        yield Route(f"season{tab}", (w.season.pk,), get=LEAGUE)
    yield Route("fixture", (w.fixture.pk,), get=LEAGUE)
    yield Route("fixture", (w.draft.pk,), get=ORGANISERS)
    yield Route(
        "fixture-sheet-part", (w.fixture.pk,), get=LEAGUE, post=PLAYER, data={"do": "confirm", "shown": "500,300/0"}
    )
    roster = upload("Kim,kim@example.net\nAl,al@example.net")
    yield Route("season-roster", (w.entering.pk,), get=ORGANISERS, answers=ORGANISERS, data=roster)
    # For these three the address is the secret.
    yield Route("league-join", (w.entering.invite_token,), get=ALL, post=MEMBERS)
    yield Route("league-invitation", (w.unclaimed.token,), get=ALL, post=MEMBERS)
    yield Route("league-calendar", (w.calendar,), get=ALL)
    yield Route("league-calendar", (f"{w.other.pk}:{w.calendar.partition(':')[2]}",))
    yield Route("league-calendar-reset", post=MEMBERS)


def _steps(w):
    for subject, names in [
        (w.league, "edit-league announce new-season add-member reset-link"),
        (w.league.memberships.get(player=w.other), "make-organiser remove-member"),
        (w.league.announcements.get(), "remove-announcement"),
        (w.entering, "edit-season add-entry start resend-invitations delete-season"),
        (w.season, "back-to-entries end-season next-season"),
        (w.entry, "approve move remove"),
        (w.unclaimed, "replace"),
        (w.round, "publish close dates swap"),
        (w.fixture, "correct forfeit void restore substitute"),
    ]:
        for name in names.split():
            data = {"reason": "Because", "text": "Hello"}
            yield Route("league-step", (name, subject.pk), get=ORGANISERS, answers=ORGANISERS, data=data)

    for name in "hide", "unhide", "take-over":
        yield Route("league-step", (name, w.league.pk), get=STAFF, answers=STAFF, data={"reason": "Because"})
    for name in "join", "leave", "step-down":
        yield Route("league-step", (name, w.league.pk), get=LEAGUE, answers=LEAGUE)
    table = {"preset": "classic", "clock": 60}
    yield Route("league-step", ("league-table", w.league.pk), get=LEAGUE, post=LEAGUE - STAFF, data=table)

    points = {"points_0": 500, "points_1": 300}
    for name, subject, data in [
        ("withdraw", w.entry, {"reason": "Moving"}),
        ("open-table", w.open_play, None),
        ("propose", w.fixture, {"when": f"{w.moment:%Y-%m-%d %H:%M}", "zone": "Europe/Paris"}),
        ("accept-time", w.fixture, {"moment": w.moment.isoformat()}),
        ("check-in", w.fixture, None),
        ("keep-score", w.fixture, None),
        ("report", w.fixture, {"points_0": 300, "points_1": 500}),
        ("confirm", w.fixture, points),
        ("dispute", w.fixture, {"reason": "We won"}),
    ]:
        yield Route("league-step", (name, subject.pk), get=LEAGUE, post=PLAYER, data=data)
    yield Route("league-step", ("no-show", w.fixture.pk), get=LEAGUE, answers=PLAYER)
    yield Route("league-step", ("sign-up", w.entering.pk), get=LEAGUE, post=LEAGUE, data={"team": "Aces"})


def _api(w):
    """Each visitor but the stranger sends a token."""
    yield from (Route(f"api:{name}", get=ALL) for name in ("openapi-json", "openapi-view", "leaderboards", "leagues"))
    yield Route("api:api-root")
    yield Route("api:tournaments", get=ALL)
    yield Route("api:tournament", ("nothing",))
    yield Route("api:leaderboard", ("people",), get=ALL)
    yield Route("api:league_standings", (w.league.slug,), get=LEAGUE)
    yield Route("api:guests", post=ALL, data={"name": "Kim"})
    yield Route("api:create_table", post=KNOWN, data={"rules": "classic", "seats": ["me", "open", "open", "open"]})
    yield Route("api:join", (w.waiting.id,), post=KNOWN, data={"seat": 1, "entropy": ""})
    yield Route("api:get_table", (w.live.id,), get=KNOWN)
    yield Route("api:get_table", (w.closed.id,), get=PLAYER)
    yield Route("api:wait", (w.over.id,), get=KNOWN)
    yield Route("api:wait", (w.closed.id,), get=PLAYER)
    yield Route("api:act", (w.live.id,), post=PLAYER, data={"turn": w.live.turn, "action": "bid 3"})
    yield Route("api:undo", (w.has_bid.id,), post=PLAYER, data={"turn": w.has_bid.turn})
    yield Route("api:take_the_rest", (w.has_the_rest.id,), post=PLAYER, data={"turn": w.has_the_rest.turn})
    yield Route("api:leave", (w.live.id,), post=PLAYER)
    yield Route("api:record", (w.over.id,), get=KNOWN)
    yield Route("api:record", (w.live.id,))


def _playing(w):
    event, entering = (w.tonight.pk,), {"get": ALL, "post": ALL - PLAYER, "data": {"name": "Kim"}}
    yield Route("tournament", event, **entering)
    yield Route("tournament-invitation", (*event, w.half_pair.invitation), **entering)
    yield Route("tournament-step", event, post=PLAYER, data={"do": "withdraw"})
    yield Route("tournament-say", event, post=KNOWN, data={"say": "Hello"})
    yield Route("tournament-speakers", event, get=KNOWN, post=KNOWN, data={"other": w.loner.pk, "do": "mute"})
    yield Route("tournament-games", event, get=ALL)
    yield Route("tournament-csv", event, get=ALL)
    yield Route("hall-print", (w.hall.pk, "slips"), get=ALL)
    yield Route("hall-print", (w.hall.pk, "cards"), get=PLAYER | STAFF)
    yield Route("hall-wall", (w.hall.pk,), get=ALL)


def _table_cards(w):
    """The card's address is the secret, and nobody here has shown it before they confirm."""
    hall, game, keeping = w.seated.tournament_id, w.seated.pk, {"game": w.seated.pk, "side": 0}
    yield Route("hall-table", (hall, 1, w.card_key), get=ALL, post=ALL, data=keeping)
    yield Route("hall-table", (hall, 2, w.card_key), data=keeping)
    yield Route("hall-sheet-part", (hall, game), get=ALL, data={"do": "confirm", "shown": "70,60/0"})
