from importlib import import_module

import pytest
from django.apps import apps
from django.db import IntegrityError

from games.live.refusals import Refused
from games.players.accounts.blocks import block
from games.players.accounts.erasure import erase
from games.players.models import Block
from games.players.signals import player_withdrawn
from games.tables.models import Table
from leagues.ranked import partners, queueing
from leagues.ranked.matchmaker import forget_old_messages, run_queue
from leagues.ranked.models import Engagement, Partnership, ReadyCheck, RuleSet, Ticket
from leagues.ratings.models import Pool, RatedGame, Rating
from tests.games.tables.builders import guest, member, play_to_end
from tests.leagues.ranked.queues import (
    ago,
    all_accept,
    ids,
    in_ready_check,
    matched,
    members,
    page_of,
    pair_up,
    queue_up,
    site_up,
)


def sides(state):
    return {frozenset(seat.person.id for seat in state.seats[side::2] if seat.person) for side in (0, 1)}


def test_four_who_accept_are_seated_in_even_sides_at_a_rated_table(short):
    players = members(4)
    for player, rating in zip(players, (1520, 1480, 1560, 1500), strict=True):
        Rating.objects.create(player=player, pool=Pool.PEOPLE, rating=rating, played_at=ago(0))
    matched(players, short)
    assert all_accept(players[:3]) is None
    assert "3 of 4 are ready" in page_of(players[3])

    state = queueing.accept(players[3])

    assert sides(state) == {frozenset(ids(players[1:3])), frozenset(ids(players[::3]))}
    assert (state.terms.rated, state.rules.max_hands, RatedGame.objects.get().pool) == (True, 1, Pool.PEOPLE)
    assert not Ticket.objects.exists()
    assert queueing.accept(players[3]) is None  # a double click


def test_each_rule_set_has_its_own_queue(short):
    *three, other = members(4)
    queue_up([other], RuleSet.objects.create(name="Other", rules="classic"))
    matched(three, short)
    assert not in_ready_check()
    assert "3 queueing" in page_of(other)


def test_queueing_twice_keeps_the_first_place(short):
    (player,) = matched(members(1), short)
    Ticket.objects.update(queued_at=ago(75))
    queueing.join(player, short.pk)
    assert "1:15" in page_of(player)


def test_the_silent_are_dropped_and_the_rest_go_before_those_who_have_waited_longer(short):
    players = members(7)
    silent, *keen = matched(players[:4], short)
    all_accept(keen)
    queue_up(players[4:], short)
    Ticket.objects.filter(player__in=players[4:]).update(queued_at=ago(50))
    ReadyCheck.objects.update(opened_at=ago(21))
    site_up()

    run_queue()

    assert "You did not answer" in page_of(silent)
    assert ids(keen) < in_ready_check()
    assert not Ticket.objects.filter(accepted=True).exists()
    with pytest.raises(Refused, match="is over"):
        queueing.accept(silent)


def test_declining_sends_the_others_back_at_once(short):
    players = matched(members(4), short)
    queueing.cancel(players[0])
    assert "back at the front" in page_of(players[1])
    assert (Ticket.objects.count(), ReadyCheck.objects.count()) == (3, 0)


def test_a_ticket_whose_page_has_gone_is_not_matched_and_then_expires(short):
    players = members(4)
    queue_up(players, short)
    site_up()
    Ticket.objects.filter(player=players[0]).update(seen_at=ago(10))
    run_queue()
    assert (in_ready_check(), Ticket.objects.count()) == (set(), 4)

    Ticket.objects.filter(player=players[0]).update(seen_at=ago(40))
    run_queue()
    assert "you had no page of the site open" in page_of(players[0])
    assert Ticket.objects.count() == 3


@pytest.mark.parametrize("up", [{"until": 295}, {"since": 2}], ids=["still down", "just back"])
def test_nobody_is_dropped_for_a_time_when_the_site_was_down(short, up):
    matched(members(5), short)
    Ticket.objects.update(seen_at=ago(300), queued_at=ago(300))
    ReadyCheck.objects.update(opened_at=ago(300))
    site_up(**up)
    run_queue()
    assert (Ticket.objects.count(), len(in_ready_check())) == (5, 4)


def test_a_block_holds_even_if_it_is_made_during_the_ready_check(short):
    players = matched(members(4), short)
    block(players[0], players[1])
    assert all_accept(players) is None
    run_queue()
    assert (in_ready_check(), Ticket.objects.count()) == (set(), 4)


def test_closing_a_rule_set_empties_its_queue(short):
    players = matched(members(4), short)
    RuleSet.objects.update(is_open=False)
    run_queue()
    assert "no longer on offer" in page_of(players[0])
    with pytest.raises(Refused, match="no longer on offer"):
        queueing.join(players[0], short.pk)


def test_a_guest_cannot_queue(short):
    with pytest.raises(Refused, match="registered"):
        queueing.join(guest(), short.pk)


def test_a_game_with_bots_takes_the_place_of_a_ticket_and_bars_another_until_it_ends(short):
    player = matched(members(4), short)[0]
    state = queueing.play_bots(player, short.pk, "easy")
    assert [seat.bot for seat in state.seats] == ["", "easy", "easy", "easy"]
    assert (RatedGame.objects.get().pool, Ticket.objects.count(), in_ready_check()) == (Pool.BOTS, 3, set())
    with pytest.raises(Refused, match="already in a rated game"):
        queueing.join(player, short.pk)
    with pytest.raises(Refused, match="already in a rated game"):
        queueing.play_bots(player, short.pk, "easy")

    play_to_end(state)

    queueing.join(player, short.pk)
    assert Ticket.objects.count() == 4


def test_the_database_itself_refuses_a_second_ranked_game(short):
    players = matched(members(4), short)
    other = queueing.play_bots(member("Zed"), short.pk, "easy")
    Engagement.objects.create(player=players[0], table_id=other.id)
    with pytest.raises(Refused) as refusal:
        all_accept(players)
    assert isinstance(refusal.value.__cause__, IntegrityError)
    assert Table.objects.count() == 1


def test_pairs_meet_only_pairs_and_stay_partners(short):
    players = members(7)
    first, second, lone = players[:2], players[2:4], players[4:]
    pair_up(*first)
    pair_up(*second)
    matched([*first, *lone], short)
    queueing.join(second[0], short.pk)
    run_queue()
    assert not in_ready_check()
    assert "Waiting for your partner" in page_of(second[0])
    assert "3 queueing and 2 pairs" in page_of(lone[0])

    queueing.note_presence([second[1].pk])
    run_queue()

    assert sides(all_accept(players[:4])) == {frozenset(ids(first)), frozenset(ids(second))}
    assert RatedGame.objects.get().pool == Pool.PAIRS


def test_an_invitation_makes_no_pair_until_it_is_accepted(short):
    ann, bob, cat = members(3)
    for _ in range(2):
        partners.invite(ann, bob.username.upper())
    queueing.join(ann, short.pk)
    assert (Ticket.objects.get().partner, bob.notices.count()) == (None, 1)
    with pytest.raises(Refused, match="no longer open"):
        partners.accept_invitation(cat, ann.pk)
    partners.decline_invitation(bob, ann.pk)
    with pytest.raises(Refused, match="no longer open"):
        partners.accept_invitation(bob, ann.pk)


def test_a_blocked_players_invitation_is_never_seen(short):
    ann, bob = members(2)
    block(bob, ann)
    partners.invite(ann, bob.username)
    assert "invites you" not in page_of(bob)
    assert not bob.notices.exists()
    with pytest.raises(Refused, match="You have blocked"):
        partners.invite(bob, ann.username)


def notices_of(player):
    return list(player.notices.order_by("id").values_list("text", flat=True))


def test_an_inviter_is_told_the_answer_once(short):
    ann, bob, cat, dan = members(4)
    for answer in partners.decline_invitation, partners.accept_invitation:
        partners.invite(ann, bob.username)
        answer(bob, ann.pk), answer(bob, ann.pk)
    assert notices_of(ann) == [
        "Player1 declined to play rated as a pair.",
        "Player1 accepted, and is your rated partner.",
    ]
    partners.invite(cat, dan.username), partners.invite(dan, cat.username)
    assert notices_of(cat) == ["Player3 accepted, and is your rated partner."]


def test_a_partner_is_called_to_the_queue_or_to_bots_and_is_not_flooded(short):
    ann, bob = members(2)
    pair_up(ann, bob)
    for _ in range(3):
        queueing.join(ann, short.pk), queueing.cancel(ann)
    queueing.play_bots(bob, short.pk, "easy")
    assert notices_of(bob)[1:] == ["Player0 has joined the rated queue for you both. Open it now to keep your place."]
    assert notices_of(ann)[1:] == ["Player1 wants to start a rated game with you against bots. Answer now."]
    erase(ann)
    assert "Player0" not in " ".join(notices_of(bob))


@pytest.mark.parametrize("part", [block, lambda one, other: partners.split_up(one)], ids=["block", "split"])
def test_blocking_a_partner_looks_like_splitting_up_and_frees_both(short, part):
    ann, bob = members(2)
    pair_up(ann, bob)
    queueing.join(bob, short.pk)
    part(ann, bob)
    assert notices_of(bob)[1:] == ["Your rated partner has split up your pair."]
    assert "Your partner left the queue" in page_of(bob)
    partners.invite(bob, ann.username)
    assert "Waiting for Player0 to accept" in page_of(bob)
    queue_up([ann, bob], short)
    assert list(Ticket.objects.values_list("partner", flat=True)) == [None, None]


def test_a_block_withdraws_the_blockers_invitation_and_leaves_other_pairs_alone(short):
    ann, bob, cat, dan = members(4)
    partners.invite(ann, bob.username), pair_up(cat, dan)
    block(ann, bob), block(cat, ann)
    with pytest.raises(Refused, match="no longer open"):
        partners.accept_invitation(bob, ann.pk)
    assert partners.partner_of(cat) == dan


def test_pairs_that_were_stored_with_a_block_between_them_are_split(short):
    ann, bob, cat, dan, eli = members(5)
    pair_up(ann, bob), pair_up(cat, dan), partners.invite(eli, ann.username)
    Block.objects.bulk_create(Block(blocker=ann, blocked=other) for other in (bob, cat, eli))
    import_module("leagues.ranked.migrations.0003_split_blocked_pairs").split_blocked_pairs(apps, None)
    assert set(Partnership.objects.values_list("pk", flat=True)) == ids([cat, dan, eli])


def test_old_invitations_lapse_and_pairs_do_not(short):
    ann, bob, cat = members(3)
    partners.invite(cat, ann.username)
    pair_up(ann, bob)
    Partnership.objects.update(created_at=ago(2 * 86400))
    forget_old_messages()
    assert set(Partnership.objects.values_list("pk", flat=True)) == ids([ann, bob])


def test_a_pair_plays_bots_once_the_partner_is_ready(short):
    ann, bob = members(2)
    pair_up(ann, bob)
    assert queueing.play_bots(ann, short.pk, "medium") is None
    queueing.cancel(bob)
    assert not Ticket.objects.exists()

    queueing.play_bots(ann, short.pk, "medium")
    assert sides(queueing.accept(bob)) == {frozenset(ids([ann, bob])), frozenset()}
    assert RatedGame.objects.get().pool == Pool.BOTS


def test_a_withdrawn_player_leaves_the_queue_and_their_pair(short):
    ann, bob = members(2)
    pair_up(ann, bob)
    queueing.join(bob, short.pk)
    player_withdrawn.send(type(ann), player=ann)
    assert (Ticket.objects.count(), Partnership.objects.count()) == (0, 0)
    assert "Your partner left" in page_of(bob)
