"""Players, tables and games in a few words. Where a table is asked for, any state of it will do, however old."""

from django.conf import settings
from django.test import Client

from games.engine.actions import LOOK, Bid, parse_action
from games.engine.presets import parse_rules
from games.players.accounts.guests import create_guest
from games.players.accounts.identity import GUEST_KEY
from games.players.models import Player
from games.tables import tasks
from games.tables.models import By, Kind, Status
from games.tables.play.moves import Actor, make_move
from games.tables.play.opening import open_table
from games.tables.state import MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import change, load
from games.tables.terms import CASUAL

SEED = "a2" * 32  # with four seats, seat 0 is the first to act
PASSWORD = "seven of clubs"
_NAMES = ("Ann", "Bob", "Cat", "Dan", "Eli", "Fay", "Gus", "Hal")


def member(name="Mia", **fields):
    return Player.objects.create_user(name, f"{name.lower()}@example.com", PASSWORD, **fields)


def guest(name="Gil"):
    return create_guest(name)


def guests(count=4):
    """Ann, Bob, Cat, Dan and so on."""
    return [guest(name) for name in _NAMES[:count]]


def client_for(player=None, **options):
    """A browser that is logged in as a member, known as a guest, or (None) new to the site."""
    client = Client(**options)
    if player and player.is_guest:
        session = client.session
        session[GUEST_KEY] = player.pk
        session.save()
    elif player:
        client.force_login(player)
    return client


def session_cookie(client):
    cookie = client.cookies.get(settings.SESSION_COOKIE_NAME)
    return f"{cookie.key}={cookie.value}" if cookie else ""


def table_of(*occupants, seed=SEED, listed=False, terms=CASUAL, columns=None, **options):
    """A table whose seats hold players, bots ("easy") or nobody (None, or left out). The first player is its host.

    `columns` are the table's own, such as `clock`. Other keyword arguments are options of the rules.
    Play starts if no seat is open.
    """
    rules = parse_rules(options)
    seats = [Occupant(Person.of(who)) if isinstance(who, Player) else Occupant(bot=who or "") for who in occupants]
    seats += [Occupant()] * (rules.players - len(seats))
    host = next((seat.person for seat in seats if seat.person), None)
    return open_table(rules, seats, host, terms, seed=seed, listed=listed, **(columns or {}))


def latest(table):
    return load(table.id)


def act(table, actions):
    """People's actions, such as "look, bid 3, 2 look". One with no seat is by the seat to act."""
    state = latest(table)
    for text in actions.split(","):
        first, _, rest = text.strip().partition(" ")
        seat, action = (int(first), rest) if first.isdigit() else (state.to_act, text)
        state = _move(state, seat, parse_action(action))
    return state


def plain_action(state):
    """For the seat to act: look, bid 3, or else do the first thing that is legal."""
    legal = state.game.legal_actions(state.to_act)
    return next((action for action in (LOOK, Bid(3)) if action in legal), legal[0])


def run_due(table):
    """Run the bots' turns and the deals, as a worker would, until it is for a person to act."""
    state = latest(table)
    while state.due_at and not state.on_the_clock:
        state = _run_task(state)
    return state


def steps(table):
    """Play on to the end of the game, yielding the state after each task and each person's `plain_action`."""
    state = latest(table)
    while not state.is_over:
        automatic = state.due_at and not state.on_the_clock
        state = _run_task(state) if automatic else _move(state, state.to_act, plain_action(state))
        yield state


def play_until(table, condition):
    return next(state for state in steps(table) if condition(state))


def play_to_the_lead(table):
    return play_until(table, lambda state: state.game.hand.phase == "playing")


def play_to_end(table):
    """Give the table `fixed_hands=1` to make this quick."""
    return play_until(table, lambda state: state.is_over)


def play_out_the_hand(table):
    """Every seat's `plain_action`, bots' too, in one write. The game must have another hand to come."""

    def decide(draft):
        while (seat := draft.state.to_act) is not None:
            draft.add(MoveEntry(Kind.ACTION, By.SITE, seat, text=str(plain_action(draft.state))))

    return change(table.id, decide)


def unsaved(game, *occupants, **fields):
    """A table in play that needs no database. Ann, Bob and so on, with ids from 1, fill the seats left out."""
    people = [Occupant(Person(seat + 1, _NAMES[seat], True)) for seat in range(len(occupants), game.rules.players)]
    return TableState("unsaved", game, (*occupants, *people), status=Status.PLAYING, **fields)


def _move(state, seat, action):
    return make_move(state.id, Actor.person(state.seats[seat].person.id), state.turn, action, state)


def _run_task(state):
    tasks.advance(state.id, state.turn)
    after = latest(state)
    assert after.version > state.version, "The task that was due did nothing"
    return after
