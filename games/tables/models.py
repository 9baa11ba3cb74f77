import secrets
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from games.engine.records.proof import commitment_to
from games.players.models import Player
from games.tables.terms import CASUAL, KINDS, Terms

ID_LENGTH = 14


def new_table_id() -> str:
    """69 random bits, so that a link cannot be guessed. No letter looks like another."""
    return get_random_string(ID_LENGTH, "abcdefghjkmnpqrstuvwxyz23456789")


def new_seed() -> str:
    return secrets.token_hex(32)


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")


LIVE = (Status.WAITING, Status.PLAYING)


class Reason(models.TextChoices):
    """Why a table ended. The first nine are the engine's endings."""

    TARGET = "target", _("The target score was reached.")
    FLOOR = "floor", _("A side sank to the floor.")
    MAX_HANDS = "max-hands", _("All the hands have been played.")
    MAX_SETS = "max-sets", _("A side was set too many times.")
    FIXED_HANDS = "fixed-hands", _("All the deals have been played.")
    HAND_LIMIT = "hand-limit", _("No game goes past 100 hands.")
    BOSTON = "boston", _("A side ran a Boston: it took every book.")
    SETS_IN_A_ROW = "sets-in-a-row", _("A side was set too many times in a row.")
    FIRST_HAND_LEAST = "first-hand-least", _("A side took too few books in the first hand.")
    TIME = "time", _("Time was up.")
    RESIGNED = "resigned", _("The game was resigned.")
    FORFEIT = "forfeit", _("The game was forfeited.")
    DESERTED = "deserted", _("Everyone left the table.")
    ADJUDICATED = "adjudicated", _("An organizer ended the game.")
    UNFINISHED = "unfinished", _("Time ran out, so this game does not count.")
    UNBEGUN = "unbegun", _("Someone left before seeing a card, so the game does not count.")


class LastHand(models.TextChoices):
    """Whether the hand in play ends the game, as its event's time is up."""

    NO = "", _("No")
    YES = "yes", _("Yes")
    UNLESS_LEVEL = "unless-level", _("Unless the scores are level")


class Kind(models.TextChoices):
    SEAT = "seat", _("Seat change")
    HOST = "host", _("New host")
    ENTROPY = "entropy", _("A player's randomness")
    START = "start", _("Start")
    DEAL = "deal", _("Deal")
    ACTION = "action", _("Action")
    UNDO = "undo", _("Move taken back")
    CLOCK = "clock", _("Clock restarted")
    TIME = "time", _("Time called")
    RESIGN = "resign", _("Offer to resign")
    PLAY_ON = "play-on", _("Offer withdrawn")
    REMOVE = "remove", _("Removed by the host")
    WATCH = "watch", _("Spectators on or off")
    HANDOVER = "handover", _("A bot's seat offered")
    ASK = "ask", _("A guest's seat asked for")
    PASS_ON = "pass-on", _("A guest's seat passed on")
    END_LINK = "end-link", _("A guest's private link ended")
    END = "end", _("End")
    REMATCH = "rematch", _("Rematch")
    TALLY = "tally", _("The night's tally changed")
    EVENT = "event", _("Counted for an event")


def entry_kinds() -> list[tuple[str, Any]]:
    """Callable, so that a new kind needs no migration."""
    return Kind.choices


class By(models.TextChoices):
    PERSON = "person", _("Person")
    BOT = "bot", _("Bot")
    CLOCK = "clock", _("Clock")
    SITE = "site", _("Site")
    COPY = "copy", _("Copied from another game")


class Table(models.Model):
    """Once it exists, only `storage/` writes to it: `store.change`, and `secrecy` for who may see it afterwards."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id, editable=False)
    rules = models.JSONField(help_text=_("Every option, so that no later change to a preset can alter this game."))
    preset = models.CharField(max_length=24, help_text=_("The preset that the rules are nearest to."))
    rules_name = models.CharField(max_length=40, blank=True, help_text=_("What the host calls these house rules."))
    earlier_wins = models.JSONField(
        default=list, help_text=_("By side: the games won before this one, in its sitting.")
    )
    seed = models.CharField(max_length=64, default=new_seed)
    listed = models.BooleanField(default=False)
    public = models.BooleanField(default=False, help_text=_("Its replay is listed for everyone."))
    clock = models.PositiveSmallIntegerField(default=0, help_text=_("Seconds a turn; 0 is no clock."))
    kind = models.CharField(max_length=24, default=CASUAL.kind, help_text=_("Names its terms."))
    spectators = models.BooleanField(default=True)
    secrets_held = models.BooleanField(default=False, help_text=_("Other tables still have these deals to play."))
    event_tag = models.CharField(max_length=70, blank=True, help_text=_("Groups the replays of one league."))
    event_label = models.CharField(max_length=200, blank=True, help_text=_("What the game is part of."))
    event_url = models.CharField(
        max_length=200, blank=True, help_text=_("That event's page. htmx asks it for a part of the result screen.")
    )
    created_at = models.DateTimeField(default=timezone.now)

    # Copies of its terms, for queries alone.
    rated = models.BooleanField(default=False)
    arranged = models.BooleanField(default=False, help_text=_("Partners chose each other, and answer for each other."))
    resumable = models.BooleanField(default=False, help_text=_("If everyone leaves, it waits and does not close."))
    duplicate = models.BooleanField(default=False, help_text=_("Other tables share its seed, so nobody adds to it."))
    practice = models.BooleanField(default=False, help_text=_("It took up another game, whose deals could be seen."))
    guided = models.BooleanField(default=False, help_text=_("A first hand, with each step explained."))

    # A cache of what the move log adds up to.
    version = models.PositiveIntegerField(default=0, help_text=_("The number of entries in the move log."))
    turn = models.PositiveIntegerField(default=0, help_text=_("The number of actions made in turn."))
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    snapshot = models.JSONField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    reason = models.CharField(max_length=16, choices=Reason, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text=_("A side, counted from 0."))
    shufflers = models.JSONField(default=list, help_text=_("Before the first deal: who has added randomness."))
    resigning = models.JSONField(default=list, help_text=_("The seats that have offered to resign."))
    handovers = models.JSONField(default=list, help_text=_("Bots' seats on offer, and who is to take each."))
    asks = models.JSONField(default=list, help_text=_("Guests' seats that are asked for, and who asks for each."))
    assisted = models.BooleanField(default=False, help_text=_("A move was taken back."))
    cast = models.JSONField(default=list, help_text=_("By seat: the bots' names."))
    last_hand = models.CharField(max_length=12, choices=LastHand, blank=True)
    rematch_id = models.CharField(max_length=ID_LENGTH, blank=True)

    due_at = models.DateTimeField(null=True, help_text=_("When the site next acts by itself."))

    class Meta:
        # due_at changes with every move and stays out of all indexes, so PostgreSQL can update the row in place.
        indexes = [
            models.Index(fields=["status", "-created_at"], name="table_status_newest"),
            models.Index(fields=["-ended_at"], name="table_last_ended"),
            models.Index(fields=["preset", "-ended_at"], name="table_preset_last_ended"),
            models.Index(fields=["event_tag", "-ended_at"], name="table_event_last_ended"),
            models.Index(fields=["reason", "-ended_at"], name="table_reason_last_ended"),
            models.Index(fields=["-ended_at"], condition=Q(winner=None, status="finished"), name="table_last_drawn"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def terms(self) -> Terms:
        return KINDS[self.kind]

    @property
    def commitment(self) -> str:
        return commitment_to(self.seed)


class Seat(models.Model):
    """Open, a person's or a bot's. With both a player and a bot, the bot is holding it for someone who has left."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField(default=0)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    bot = models.CharField(max_length=8, blank=True)
    seen_at = models.DateTimeField(null=True, help_text=_("When the player last had the table open."))

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="seat_number_once"),
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_a_person"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} seat {self.number}"


class Move(models.Model):
    """One entry of a table's log, which is the truth about it. `state.MoveEntry` says what each kind holds."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=entry_kinds)
    by = models.CharField(max_length=6, choices=By)
    seat = models.PositiveSmallIntegerField(null=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    text = models.CharField(max_length=200, blank=True)
    data = models.JSONField(null=True)
    at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="move_number_once")]
        indexes = [models.Index(fields=["player"], condition=Q(player__isnull=False), name="move_player")]

    def __str__(self) -> str:
        return f"{self.table_id} move {self.number}"


class Uptime(models.Model):
    """One row: the latest unbroken stretch for which the site has been able to serve games."""

    since = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"up from {self.since} until {self.until}"


class SavedRules(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="saved_rules", db_index=False)
    name = models.CharField(max_length=40)
    rules = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="saved_name_once")]

    def __str__(self) -> str:
        return self.name


class UsualGame(models.Model):
    """What "Play now" deals for a player: the game that they last chose."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="usual_game")
    rules = models.JSONField()
    rules_name = models.CharField(max_length=40, blank=True)
    bot = models.CharField(max_length=8)

    def __str__(self) -> str:
        return f"the usual game of {self.player_id}"


class JoinCode(models.Model):
    """A table's short code, which is easier to read out than its link."""

    code = models.CharField(primary_key=True, max_length=8)
    table = models.OneToOneField(Table, models.CASCADE, related_name="join_code")

    def __str__(self) -> str:
        return self.code


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    player = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class Mute(models.Model):
    """`player` is not shown what `muted` says, at any table."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mutes", db_index=False)
    muted = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "muted"], name="mute_once")]

    def __str__(self) -> str:
        return f"{self.player_id} mutes {self.muted_id}"
