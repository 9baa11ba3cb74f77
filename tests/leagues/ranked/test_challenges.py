import pytest
from django.urls import reverse
from django.utils import timezone

from games.live.refusals import Refused
from games.players.accounts.blocks import block
from games.tables.models import Status, Table
from leagues.ranked import challenges, partners, queueing
from leagues.ranked.matchmaker import run_queue
from leagues.ranked.models import Challenge, Offence, ReadyCheck, Ticket, Wait
from leagues.ratings.models import Pool, RatedGame
from tests.games.friends.circles import befriend, notices
from tests.games.tables.builders import client_for, member, table_of
from tests.games.tables.pages import words_in
from tests.games.tables.races import on_postgresql, race
from tests.leagues.ranked.queues import ago, all_accept, ids, in_ready_check, page_of, pair_up, site_up
from tests.leagues.ratings.builders import end, members


@pytest.fixture
def four(short):
    """By seat. Ann and Bob are friends, and their partners are Cat and Dan."""
    ann, bob, cat, dan = players = members()
    pair_up(ann, cat)
    pair_up(bob, dan)
    befriend(ann, bob)
    return players


def sent(player, opponent, rule_set):
    challenges.challenge(player, opponent, rule_set.pk)
    return Challenge.objects.get(challenger=player).pk


def played(four, rule_set):
    challenges.accept(four[1], sent(four[0], four[1], rule_set))
    return end(all_accept(four))


def post(player, name, *args, **data):
    return words_in(client_for(player).post(reverse(name, args=args), data, follow=True).text)


def test_two_friends_name_their_partners_and_all_four_accept_a_rated_game(short):
    ann, bob, cat, dan = players = members()
    befriend(ann, bob)
    assert reverse("challenge", args=[bob.pk]) in client_for(ann).get(reverse("profile", args=["Bob"])).text
    assert "Name your partner" in post(ann, "challenge", bob.pk, rule_set=short.pk)
    for _ in range(2):
        assert "Waiting for Bob to accept" in post(ann, "challenge", bob.pk, rule_set=short.pk, partner="Cat")
    assert notices(bob) == ["Ann challenges you and a partner to a rated game."]
    answer = {"challenge": Challenge.objects.get().pk}
    assert "Invite a partner below" in post(bob, "ranked-accept-challenge", **answer)
    pair_up(bob, dan)
    assert "Ann has no partner yet" in post(bob, "ranked-accept-challenge", **answer)
    partners.accept_invitation(cat, ann.pk)
    assert "Ann and Cat challenge you" in page_of(bob)
    assert "no longer open" in post(dan, "ranked-accept-challenge", **answer)

    for _ in range(2):
        assert "Ann & Cat against Bob & Dan Short. 1 of 4 are ready" in post(bob, "ranked-accept-challenge", **answer)
    assert [notices(player)[-1] for player in (ann, cat, dan)] == ["Your challenge game is ready."] * 3
    state = all_accept([ann, cat, dan])
    assert (state.names, RatedGame.objects.get().pool) == (("Ann", "Bob", "Cat", "Dan"), Pool.PAIRS)
    assert not Wait.objects.exists()
    with pytest.raises(Refused, match="already in a rated game"):
        sent(*players[:2], short)


def test_a_challenge_is_withdrawn_declined_or_lapses(four, short, timeline):
    ann, bob, cat, _dan = four
    challenges.end(cat, first := sent(ann, bob, short))
    assert Challenge.objects.exists(), "it is not Cat's to end"
    challenges.end(ann, first)
    second = sent(ann, bob, short)
    with pytest.raises(Refused, match="no longer open"):
        challenges.accept(bob, first)
    for _ in range(2):
        challenges.end(bob, second)
    third = sent(ann, bob, short)
    timeline.traveller.shift(challenges.LASTS)
    with pytest.raises(Refused, match="no longer open"):
        challenges.accept(bob, third)
    challenges.lapse()
    assert notices(ann) == ["Bob declined your challenge.", "Your challenge to Bob has lapsed."]
    assert len(notices(bob)) == 1


def test_if_one_declines_or_is_silent_for_a_minute_it_is_off_and_nobody_is_left_queueing(four, short):
    ann, bob, cat, dan = four
    queueing.join(ann, short.pk)
    challenges.accept(bob, sent(ann, bob, short))
    queueing.cancel(cat)
    assert ["the challenge is off" in page_of(player) for player in four] == [True, True, False, True]
    assert not Ticket.objects.exists()

    challenges.accept(bob, sent(ann, bob, short))
    all_accept([ann, cat])
    site_up()
    for seconds, still_called in (50, ids(four)), (61, set()):
        ReadyCheck.objects.update(opened_at=ago(seconds))
        run_queue()
        assert in_ready_check() == still_called
    assert "the challenge is off" in page_of(dan)
    assert not Ticket.objects.exists()


def ban(player):
    for _ in range(2):
        table = table_of(player)
        Offence.objects.create(player=player, table_id=table.id, before_cards=False, at=timezone.now())


@pytest.mark.parametrize(
    ("happening", "told"),
    [
        (lambda ann, bob, cat, dan: ban(bob), "You cannot play rated until"),
        (lambda ann, bob, cat, dan: ban(cat), "four of you cannot play just now"),
        (lambda ann, bob, cat, dan: block(cat, bob), "four of you cannot play just now"),
        (lambda ann, bob, cat, dan: block(bob, cat), "You have blocked Cat"),
        (lambda ann, bob, cat, dan: block(ann, bob), "no longer open"),
    ],
)
def test_bans_and_blocks_stop_a_challenge_without_giving_anyone_elses_away(four, short, happening, told):
    challenge_id = sent(*four[:2], short)
    happening(*four)
    with pytest.raises(Refused, match=told):
        challenges.accept(four[1], challenge_id)
    assert not Ticket.objects.exists()


def test_only_a_friend_who_is_not_your_partner_can_be_challenged_and_not_too_often(four, short, settings):
    ann, bob, cat, dan = four
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"invitations": "1/hour"}
    befriend(ann, cat)
    for opponent, told in (dan, "only your friends"), (cat, "both your partner and your opponent"):
        with pytest.raises(Refused, match=told):
            sent(ann, opponent, short)
    post(ann, "challenge", bob.pk, rule_set=short.pk)
    assert "too many invitations" in post(ann, "challenge", bob.pk, rule_set=short.pk)


def test_two_players_meet_in_three_challenges_a_week_whoever_asks_and_are_told_beforehand(four, short, timeline):
    ann, bob, cat, dan = four
    Table.objects.filter(pk=played(four, short).id).update(status=Status.ABORTED)
    for used in range(3):
        assert challenges.allowance([ann, cat], [bob]).used == used
        played(four, short)
        timeline.traveller.shift(24 * 3600)
    assert challenges.allowance([ann], [cat]).used == 0, "they were partners"
    assert "You can play the next in 4 days" in words_in(client_for(ann).get(reverse("challenge", args=[bob.pk])).text)
    with pytest.raises(Refused, match="which is the limit"):
        sent(bob, ann, short)

    eve, fay = member("Eve"), member("Fay")
    befriend(eve, fay)
    for newcomer, old_hand in (eve, cat), (fay, dan):
        partners.split_up(old_hand)
        pair_up(newcomer, old_hand)
    with pytest.raises(Refused, match="which is the limit"):
        challenges.accept(fay, sent(eve, fay, short))
    timeline.traveller.shift(4 * 24 * 3600)
    challenges.accept(fay, sent(eve, fay, short))
    assert in_ready_check() == ids([eve, fay, cat, dan])


@on_postgresql
def test_crossed_challenges_accepted_at_the_same_moment_make_one_ready_check(queue, four, short):
    ann, bob = four[:2]
    anns, bobs = sent(ann, bob, short), sent(bob, ann, short)
    _won, lost = race(lambda: challenges.accept(bob, anns), lambda: challenges.accept(ann, bobs))
    assert (lost.result(), ReadyCheck.objects.count(), in_ready_check()) == (None, 1, ids(four))
