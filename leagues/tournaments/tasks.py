import logging

from celery import shared_task

from games.live.outages import is_outage
from leagues.tournaments.running import advancing

logger = logging.getLogger(__name__)


@shared_task
def advance(tournament_id: str) -> None:
    advancing.advance(tournament_id)


@shared_task
def sweep() -> None:
    """Whatever is due, and whatever a lost hint missed."""
    for tournament_id in advancing.due():
        try:
            advancing.advance(tournament_id)
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("Tournament %s cannot go on", tournament_id)  # it must not hold up the others
