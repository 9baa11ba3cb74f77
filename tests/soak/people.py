"""Who uses the site while it is being killed, and what it still owes them afterwards."""

import time
from contextlib import ExitStack, suppress
from http.client import HTTPException
from itertools import count, cycle
from threading import Event, Thread

from tests.stack.harness.mail import Visitor
from tests.stack.harness.players import Game
from tests.stack.harness.waiting import PATIENCE, wait_until

TURNS_A_SECOND = 5
SECONDS_BETWEEN_SIGN_UPS = 0.3


class _PacedGame(Game):
    """Left to themselves the players would finish between one kill and the next."""

    pause_at = property(lambda game: (time.monotonic() - game.began) * TURNS_A_SECOND, lambda game, value: None)

    def __init__(self, *arguments):
        self.began = time.monotonic()
        super().__init__(*arguments)

    def is_over(self):
        return all(player.sees_result for player in self.players)


class Games(ExitStack):
    """Rated hands, by turns of four people and of two against bots."""

    def __init__(self, site):
        super().__init__()
        self.site, self.all, self.playing = site, [], []
        self.seats = cycle([(0, 1, 2, 3), (0, 2)])

    def top_up(self, wanted):
        for game in [game for game in self.playing if game.is_over()]:
            self.playing.remove(game)
            game.left.set()
        while len(self.playing) < wanted:
            game = self.enter_context(_PacedGame(*self.site.backstage.open_game(next(self.seats)), [self.site.port]))
            self.all.append(game)
            self.playing.append(game)

    def faults(self):
        backstage = self.site.backstage
        for game in self.all:
            if not _comes_true(lambda game=game: game.is_over() and backstage.is_rated(game.id)):
                yield f"Game {game.id} is stuck, or was never rated."
            found, owed = backstage.outcome(game.id), game.unharmed_outcome()
            if found != owed:
                yield f"Game {game.id} should have {owed}, but has {found}."
            yield from (f"Game {game.id}: {complaint}" for player in game.players for complaint in player.complaints)

    def summary(self):
        moves = sum(len(player.accepted) for game in self.all for player in game.players)
        return f"Games: {len(self.all)}, with {moves} acknowledged moves by people"


class SignUps(Thread):
    def __init__(self, site):
        super().__init__(daemon=True)
        self.site, self.welcomed, self.stopped = site, set(), Event()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def stop(self):
        self.stopped.set()
        self.join()

    def run(self):
        names = (f"newcomer{number}" for number in count())
        while not self.stopped.wait(SECONDS_BETWEEN_SIGN_UPS):
            with suppress(OSError, HTTPException):
                if Visitor(self.site).sign_up(name := next(names)) == (200, "/"):
                    self.welcomed.add(f"{name}@example.org")

    def faults(self):
        if not _comes_true(lambda: not self.site.backstage.outbox_rows()):
            yield "The outbox did not empty."
        accounts = set(self.site.python("result = [each.email for each in Player.objects.exclude(email='')]"))
        written_to = {message["To"] for message in self.site.mail.received}
        yield from (f"{address} was welcomed, but has no account." for address in self.welcomed - accounts)
        yield from (f"{address} has an account, but got no e-mail." for address in accounts - written_to)
        yield from (f"{address} got an e-mail, but has no account." for address in written_to - accounts)

    def summary(self):
        received = self.site.mail.received
        again = len(received) - len({message["Message-ID"] for message in received})
        return f"Sign-ups: {len(self.welcomed)} acknowledged. E-mails: {len(received)}, of which {again} were repeats"


def _comes_true(condition):
    with suppress(AssertionError):
        return wait_until(condition, "the site to catch up", 4 * PATIENCE)
