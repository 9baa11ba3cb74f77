from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import RefusedRules, parse_new_rules
from games.players.models import Player
from games.tables.models import Table


def validate_ranked_rules(value: object) -> None:
    try:
        rules = parse_new_rules(value)
    except RefusedRules as error:
        raise ValidationError(str(error)) from error
    if (rules.players, rules.team_size) != (4, 2):
        raise ValidationError(_("Rated games are for four players in pairs."))


class RuleSet(models.Model):
    """A game that can be played ranked. Each has a queue of its own."""

    name = models.CharField(_("name"), max_length=40, unique=True)
    description = models.CharField(_("description"), max_length=120, blank=True)
    rules = models.JSONField(
        _("rules"),
        validators=[validate_ranked_rules],
        help_text=_('A preset and any overrides, such as {"preset": "classic", "floor": -200}.'),
    )
    is_open = models.BooleanField(_("open"), default=True, help_text=_("Closing it empties its queue."))
    position = models.PositiveSmallIntegerField(_("position"), default=0, help_text=_("The lowest is listed first."))

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("ranked rule set")

    def __str__(self) -> str:
        return self.name


class Partnership(models.Model):
    """Whom a player wants to play with. An invitation is one row; a pair is two that name each other, both accepted."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    partner = models.ForeignKey(Player, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(player=F("partner")), name="partner_is_someone_else")]

    def __str__(self) -> str:
        return f"{self.player_id} with {self.partner_id}"


class ReadyCheck(models.Model):
    """A game that starts once all of its tickets have been accepted."""

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")
    bot = models.CharField(max_length=8, blank=True, help_text=_("The level in the other seats, for a pair with bots."))
    opened_at = models.DateTimeField(default=timezone.now)
    is_challenge = models.BooleanField(default=False, help_text=_("Its two pairs chose each other."))

    def __str__(self) -> str:
        return f"ready check {self.pk}"


class Ticket(models.Model):
    """A player's place in a queue. Partners' tickets come and go together."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    partner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="tickets")
    queued_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True, help_text=_("When a page of the player's last followed the queue."))
    at_front = models.BooleanField(default=False, help_text=_("Someone else spoiled their last ready check."))

    ready_check = models.ForeignKey(ReadyCheck, models.SET_NULL, null=True, related_name="tickets")
    seat = models.PositiveSmallIntegerField(null=True)
    accepted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ready_check", "seat"], name="one_ticket_a_seat")]

    def __str__(self) -> str:
        return f"ticket of {self.player_id}"


class Wait(models.Model):
    """How long someone queued, and whether a game came of it. It does not say who."""

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")
    paired = models.BooleanField()
    seconds = models.PositiveIntegerField()
    got_a_game = models.BooleanField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.seconds} s"


class Challenge(models.Model):
    """One pair's offer of a rated game to another, until it is answered. The pairs are as they stand by then."""

    challenger = models.OneToOneField(Player, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+")
    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(challenger=F("opponent")), name="challenge_someone_else")]

    def __str__(self) -> str:
        return f"{self.challenger_id} challenges {self.opponent_id}"


class ChallengeGame(models.Model):
    """Marks a rated game whose players chose their opponents."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="challenge_game")

    def __str__(self) -> str:
        return self.table_id


class Cause(models.TextChoices):
    SILENT = "silent", _("You did not answer the ready check, so you were taken out of the queue.")
    AWAY = "away", _("You were taken out of the queue because you had no page of the site open.")
    PARTNER_AWAY = "partner-away", _("Your partner was not there, so you were both taken out of the queue.")
    PARTNER_LEFT = "partner-left", _("Your partner left the queue, so you were taken out too.")
    CLOSED = "closed", _("That game is no longer on offer. Choose another.")
    CALLED_OFF = "called-off", _("Not all four accepted, so the challenge is off.")
    MAINTENANCE = "maintenance", _("The challenge is off, as the site's maintenance was announced.")


class Dropout(models.Model):
    """Why a player lost their ticket, kept until they have had time to read it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    cause = models.CharField(max_length=12, choices=Cause)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.player_id}: {self.cause}"


class Engagement(models.Model):
    """A player's ranked game, until it has ended and been checked for leavers. The key keeps them out of a second."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.player_id} at {self.table_id}"


class Offence(models.Model):
    """A rated game that a player left. Bans are worked out from these whenever they are needed, and never stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    before_cards = models.BooleanField(help_text=_("They went before seeing a card, which aborted the game."))
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="one_offence_a_game")]

    def __str__(self) -> str:
        return f"{self.player_id} left {self.table_id}"
