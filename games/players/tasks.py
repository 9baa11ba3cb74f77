from celery import shared_task
from django.core.management import call_command

from games.players import outbox
from games.players.accounts.bans import lift_served_bans
from games.players.accounts.erasure import erase_unused_guests


@shared_task
def lift_bans() -> None:
    lift_served_bans()


@shared_task
def clean_up() -> None:
    erase_unused_guests()
    outbox.forget_old_failures()
    call_command("clearsessions")


@shared_task
def send_waiting_mail() -> None:
    if outbox.send_a_spell():
        outbox.hurry()
