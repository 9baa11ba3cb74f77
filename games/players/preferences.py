"""How a player likes the site to look and behave."""

from functools import cache
from zoneinfo import available_timezones

from django.db import models
from django.utils.translation import gettext_lazy as _


class Pace(models.TextChoices):
    RELAXED = "relaxed", _("Relaxed")
    NORMAL = "normal", _("Normal")
    BRISK = "brisk", _("Brisk")


class Sound(models.TextChoices):
    OFF = "off", _("None")
    TURN = "turn", _("My turn, in another tab")
    ALL = "all", _("My turn, cards and chat")


class Theme(models.TextChoices):
    AUTO = "auto", _("As the device is")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class SuitOrder(models.TextChoices):
    """The suits from left to right. The highest cards of each are towards the spades' end."""

    ALTERNATING = "SHCD", _("Spades, hearts, clubs, diamonds")
    BRIDGE = "SHDC", _("Spades, hearts, diamonds, clubs")
    ALTERNATING_UP = "DCHS", _("Diamonds, clubs, hearts, spades")
    BRIDGE_UP = "CDHS", _("Clubs, diamonds, hearts, spades")


class TwoTaps(models.TextChoices):
    CROWDED = "crowded", _("By touch, when crowded")
    ALWAYS = "always", _("Always")
    NEVER = "never", _("Never")


class Words(models.TextChoices):
    """Not translated: the choice is only offered in English, and gettext would turn one label into the other."""

    BOOKS = "books", "Books"
    TRICKS = "tricks", "Tricks"


class Avatar(models.TextChoices):
    """Each is drawn in static/avatars.svg."""

    INITIAL = "", _("Your initial")
    FOX = "fox", _("Fox")
    CAT = "cat", _("Cat")
    BEAR = "bear", _("Bear")
    PANDA = "panda", _("Panda")
    FROG = "frog", _("Frog")
    RABBIT = "rabbit", _("Rabbit")
    PIG = "pig", _("Pig")
    LION = "lion", _("Lion")
    ALIEN = "alien", _("Alien")
    SPADE = "spade", _("Spade")
    HEART = "heart", _("Heart")
    CROWN = "crown", _("Crown")


class Preferences(models.Model):
    pace = models.CharField(
        _("Pace"), max_length=8, choices=Pace, default=Pace.NORMAL, help_text=_("A table goes at its slowest person's.")
    )
    sound = models.CharField(_("Sound"), max_length=4, choices=Sound, default=Sound.TURN)
    theme = models.CharField(_("Light or dark"), max_length=5, choices=Theme, default=Theme.AUTO)
    suit_order = models.CharField(_("Suit order"), max_length=4, choices=SuitOrder, default=SuitOrder.ALTERNATING)
    two_taps = models.CharField(_("Tap twice to play"), max_length=7, choices=TwoTaps, default=TwoTaps.CROWDED)
    words = models.CharField("Books or tricks", max_length=6, choices=Words, default=Words.BOOKS)
    four_colours = models.BooleanField(_("Four-color deck"), default=False)
    large_cards = models.BooleanField(_("Large cards"), default=False)
    always_look = models.BooleanField(
        _("Always show my cards"),
        default=False,
        help_text=_("Your cards are turned up as they are dealt. You will not be offered blind bids."),
    )
    play_lone_card = models.BooleanField(_("Play my only legal card for me"), default=False)
    finish_certain = models.BooleanField(
        _("Finish a hand whose remaining books are certain"),
        default=False,
        help_text=_("When everyone at the table has chosen this."),
    )
    show_chat = models.BooleanField(_("Show chat"), default=True)
    letter_keys = models.BooleanField(_("Use letter and number keys at the table"), default=True)
    avatar = models.CharField(_("Avatar"), max_length=8, choices=Avatar, default=Avatar.INITIAL, blank=True)

    class Meta:
        abstract = True

    def chosen_preferences(self) -> dict[str, object]:
        """Those that are not as they began."""
        return {name: value for name, default in DEFAULTS.items() if (value := getattr(self, name)) != default}


DEFAULTS = {field.name: field.get_default() for field in Preferences._meta.fields}


def prefers_tricks(preferences: Preferences | None) -> bool:
    return preferences is not None and preferences.words == Words.TRICKS


@cache
def zone_choices() -> dict[str, str]:
    return {name: name.replace("_", " ") for name in sorted(available_timezones()) if "/" in name or name == "UTC"}
