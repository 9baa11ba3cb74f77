"""The card on each of a hall's tables. Its link shows that whoever follows it is at that table."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from leagues.tournaments.models import Tournament


def card_path(tournament: Tournament, table_number: int) -> str:
    return reverse("hall-table", args=[tournament.pk, table_number, _key(tournament, table_number)])


def is_card(tournament: Tournament, table_number: int, key: str) -> bool:
    return constant_time_compare(key, _key(tournament, table_number))


def _key(tournament: Tournament, table_number: int) -> str:
    return salted_hmac("table-card", f"{tournament.pk} {table_number}", algorithm="sha256").hexdigest()[:16]
