"""Finished games, quickly, and reading the viewer."""

import re
from functools import partial

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from games.bots.search.explaining.reasons import Fact, Measure, Reason as Why, Seen
from games.replays.coach.grading import grade
from games.replays.models import Drill, Review
from games.replays.review.findings import Finding, decisions
from games.replays.timeline import moments_of_table
from games.tables.models import By, Kind, Reason, Table
from games.tables.play.dealing import deal
from games.tables.play.ending import finish
from games.tables.state import MoveEntry
from games.tables.storage.log import record_of
from games.tables.storage.store import change

_BATCH = 40


def play_at_random(table, chance):
    """Play to the end. Returns the live state after each deal and each action, from the first deal on."""
    live = [table]

    def batch(draft):
        for _ in range(_BATCH):
            game = draft.state.game
            if game.awaits_deal:
                deal(draft)
            else:
                out_of_turn = game.hand.face_down and chance.random() < 0.3
                seat = chance.choice(sorted(game.hand.face_down)) if out_of_turn else game.to_act
                by = By.BOT if draft.state.seats[seat].bot else By.PERSON
                draft.add(MoveEntry(Kind.ACTION, by, seat, text=str(chance.choice(game.legal_actions(seat)))))
            if outcome := draft.state.game.outcome:
                finish(draft, Reason(outcome.ending), outcome.winner)
            live.append(draft.state)
            if outcome:
                return

    while not live[-1].is_over:
        change(table.id, batch)
    return live


def end(table, reason=Reason.RESIGNED, winner=0):
    return change(table.id, partial(finish, reason=reason, winner=winner))


def moments(table):
    return moments_of_table(Table.objects.get(pk=table.id))


def record(table):
    return record_of(Table.objects.get(pk=table.id))


def made_up_review(table_id, player, chance):
    """With no search, which takes long. Returns the drill of its one mistake, which is the player's first bid."""
    table = Table.objects.get(pk=table_id)
    played = moments_of_table(table, even_if_held=True)
    game = [moment._replace(by=By.PERSON) for moment in played]  # a demo's are all made by bots
    seat = table.seats.get(player=player).number
    findings = [Finding(at, chance.uniform(0.3, 0.7), accuracy=chance.uniform(0.6, 1)) for at in decisions(game)]
    first = next(index for index, finding in enumerate(findings) if game[finding.at].seat == seat)
    why = Why(Measure.BID_MADE, 0.9, 0.6, fact=Fact(Seen.TRUMPS_HELD, "KS", 3))
    findings[first] = findings[first]._replace(better="bid 5", gain=0.12, reason=why, answers=["bid 5"])
    count = len(findings)
    Review.objects.create(table=table, decisions=count, judged=count, findings=findings, finished_at=timezone.now())
    grade(table_id, game, findings)
    return Drill.objects.get(grade__seat__table=table)


def view(client, table, **query):
    """The parts of the board, by id, as the stepper fetches them."""
    response = client.get(reverse("replay", args=[table.id]), query, headers={"HX-Request": "true"})
    assert response.status_code == 200
    return {part.split('"')[1]: part for part in re.split(r'(?=<\w+ id="[^"]+" hx-swap-oob)', response.text)[1:]}


def drawn(html):
    return re.findall(r'#card-(\w\w)"', html)


def upload(client, content, **fields):
    content = content if isinstance(content, bytes) else content.encode()
    return client.post(reverse("upload"), {"file": SimpleUploadedFile("game.json", content), **fields})
