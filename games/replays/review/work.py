"""Asking for a review, and working through those that have been asked for.

The work is done in short spells, one at a time across the site, so it never holds more than one of a worker's slots.
"""

import logging
from datetime import timedelta
from time import monotonic

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.search import loading
from games.bots.search.options import unsupported
from games.live.broker import send_if_possible
from games.live.refusals import Refused
from games.replays.coach.grading import grade
from games.replays.models import Review
from games.replays.review.findings import Finding, decisions, judge
from games.replays.sources import Source, moments_to_judge
from games.replays.timeline import Moment

logger = logging.getLogger(__name__)

SPELL_SECONDS = 0.5
CLAIM_LASTS = timedelta(seconds=20)


def review_of(source: Source) -> Review | None:
    return Review.objects.filter(**_subject(source)).first()


def findings_of(review: Review | None) -> list[Finding]:
    return [Finding.from_json(row) for row in review.findings] if review else []


def ask_for_review(source: Source) -> None:
    count = len(decisions(source.moments()))
    if not count:
        raise Refused(_("Nobody bid or played a card in this game, so there is nothing to review."))
    if unsupported(source.moments()[0].state.rules):
        raise Refused(_("The expert cannot yet review a game with these rules."))
    if (old := review_of(source)) and old.lacks_reasons:
        Review.objects.filter(pk=old.pk).delete()
    _review, is_new = Review.objects.get_or_create(**_subject(source), defaults={"decisions": count})
    if is_new:
        transaction.on_commit(enqueue)


def enqueue() -> None:
    """Beat also asks every few seconds, which makes good a request that is lost."""
    send_if_possible("games.replays.tasks.review", (), None)


def work_a_spell() -> bool:
    """Go on with the review that has waited longest. False if there was nothing that this worker could do."""
    review = Review.objects.filter(finished_at=None).order_by("worked_at").defer("findings").first()
    # Waiting here for the kernel would compile it in this process, which holds the GIL against live games.
    if review is None or not loading.is_ready() or not _claim(review):
        return False
    # If the claim runs out and passes to another worker, this no longer matches and the spell is thrown away.
    claimed = Review.objects.filter(pk=review.pk, worked_at=review.worked_at, is_claimed=True)
    try:
        review.refresh_from_db(fields=["judged", "findings"])
        moments = moments_to_judge(review)
        _judge_some(review, moments)
        finished_at = timezone.now() if review.judged == review.decisions else None
        with transaction.atomic():
            is_saved = claimed.update(judged=review.judged, findings=review.findings, finished_at=finished_at)
            if is_saved and finished_at and review.table_id and not review.lacks_reasons:
                grade(review.table_id, moments, findings_of(review))
    finally:
        claimed.update(is_claimed=False)
    return True


def _subject(source: Source) -> dict[str, str]:
    return {"upload_id" if source.is_upload else "table_id": source.id}


def _claim(review: Review) -> bool:
    now = review.worked_at = timezone.now()
    Review.objects.filter(is_claimed=True, worked_at__lt=now - CLAIM_LASTS).update(is_claimed=False)
    unclaimed = Review.objects.filter(pk=review.pk, is_claimed=False, finished_at=None)
    try:
        with transaction.atomic():
            return bool(unclaimed.update(is_claimed=True, worked_at=now))
    except IntegrityError:
        return False  # another review has the one claim


def _judge_some(review: Review, moments: list[Moment]) -> None:
    until = monotonic() + SPELL_SECONDS
    for at in decisions(moments)[review.judged :]:
        try:
            review.findings.append(judge(moments, at))
        except Exception:
            logger.exception("The %s skips moment %d, where the search failed", review, at)
        review.judged += 1
        if monotonic() >= until:
            return
