"""Whatever is given as a card, an action or a record is read, or refused with a reason that can be shown."""

import json
from contextlib import suppress
from functools import cache

import pytest
from django.test import Client
from hypothesis import given, strategies as st

from games.engine.actions import parse_action
from games.engine.cards import parse_cards
from games.engine.errors import Malformed
from games.engine.presets import PRESETS, parse_rules
from games.engine.records.files import FoundRecord, read_records
from games.engine.records.referee import proof_verdict, verdict
from games.live.refusals import BadRequest
from games.replays.uploads import store_upload
from tests.fuzz.mutations import mutated, numbers, runs, spliced, values, words
from tests.games.engine.random_play import random_record
from tests.games.replays.games import end, record, upload
from tests.games.tables.builders import act, guests, table_of

NOTATION = ["look", "keep", "bid 3", "bid blind-nil", "play 10♥", "pass qs", "BJ 2C TH"]
SYNTAX = [b"", b"{", b"}", b"[", b"]", b'"', b"\\", b",", b"\n", b"\0", b"\xff", b"\xef\xbb\xbf", b"\\ud800", b"1e999"]


@cache
def valid_record(preset):
    rules = PRESETS[preset]
    return random_record(rules, 1, steps=14) | {"start": {"totals": [0] * rules.sides, "bags": [0] * rules.sides}}


records = st.sampled_from(sorted(PRESETS)).map(valid_record)


def judge(entry):
    for result in (verdict(entry), proof_verdict(entry)):
        assert result["ok"] or 0 < len(result["error"].encode()) < 2000
        json.dumps(result, allow_nan=False)


@runs(150)
@given(st.sampled_from(NOTATION).flatmap(lambda text: spliced(text, words | st.sampled_from(NOTATION))))
def test_notation_that_is_read_is_written_back_the_same(text):
    with suppress(Malformed):
        action = parse_action(text)
        assert parse_action(str(action)) == action
    with suppress(Malformed):
        cards = parse_cards(text)
        assert parse_cards(" ".join(cards)) == cards


@runs(150)
@given(records.flatmap(mutated))
def test_a_damaged_record_gets_a_verdict(data):
    judge(FoundRecord(1, data))


@runs(100)
@given(records, st.dictionaries(st.sampled_from(sorted(parse_rules({}).options())), numbers | values, max_size=2))
def test_a_record_with_odd_rules_gets_a_verdict(data, options):
    judge(FoundRecord(1, data | {"rules": data["rules"] | options}))


@runs(100)
@given(
    records, st.sampled_from([None, 0, 2]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32-be"]), st.data()
)
def test_a_damaged_file_gets_a_verdict_for_each_record(data, indent, encoding, draws):
    content = (f"{json.dumps(data, indent=indent)}\n" * 2).encode(encoding)
    entries = list(read_records(draws.draw(spliced(content, st.sampled_from(SYNTAX)))))
    assert entries
    for entry in entries[:5]:
        judge(entry)


def test_an_upload_that_is_accepted_can_be_shown(db, settings):
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, "99999/hour")
    client, played = Client(), record(end(act(table_of(*guests()), "look, bid 3, look, bid nil")))

    @runs(20)
    @given(st.sampled_from(sorted(played)).flatmap(lambda key: mutated({key: played[key]})))
    def upload_with(part):
        response = upload(client, json.dumps(played | part))
        assert response.status_code in (200, 302)
        for page in ("?at=99", "check/", "record.json") if response.status_code == 302 else ():
            assert client.get(response.url + page).status_code == 200

    upload_with()


def test_a_file_of_nothing_but_broken_records_is_not_read_to_its_end():
    with pytest.raises(BadRequest, match="more than 100 broken records"):
        store_upload(b'{"hands"\n' + b"x\n" * 500_000, 500_000)
