from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy as _

ONLY_ROW = 1


class Venue(models.Model):
    """The site's one row of settings. Until the row exists, every column has its default."""

    name = models.CharField(_("name"), max_length=30, blank=True)
    contact = models.EmailField(_("contact address"), blank=True, help_text=_("Shown to everyone, on every page."))
    logo = models.BinaryField(default=b"")
    logo_digest = models.CharField(max_length=16, blank=True, editable=False)

    banner = models.CharField(_("banner"), max_length=200, blank=True, help_text=_("Plain text, on every page."))
    banner_starts = models.DateTimeField(_("starts (UTC)"), null=True, blank=True, help_text=_("Empty: at once."))
    banner_ends = models.DateTimeField(_("ends (UTC)"), null=True, blank=True, help_text=_("Empty: never."))

    maintenance = models.BooleanField(
        _("Maintenance soon"),
        default=False,
        help_text=_("No new rated game, tournament game or league game starts. Games in play finish."),
    )
    maintenance_message = models.CharField(_("message"), max_length=200, blank=True, help_text=_("For the banner."))
    maintenance_at = models.DateTimeField(
        _("expected at (UTC)"), null=True, blank=True, help_text=_("Players are told. Nothing happens at that time.")
    )
    maintenance_ended = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("name, logo and banner")
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_venue")]

    def __str__(self) -> str:
        return gettext("This site")

    def clean(self) -> None:
        self.name = " ".join(self.name.split())  # a line break would spoil every e-mail's subject
        if self.banner_starts and self.banner_ends and self.banner_ends <= self.banner_starts:
            raise ValidationError({"banner_ends": _("The banner must end after it starts.")})

    @property
    def logo_url(self) -> str:
        return f"{reverse('logo')}?v={self.logo_digest}" if self.logo_digest else ""

    @property
    def banner_now(self) -> str:
        now = timezone.now()
        is_due = (self.banner_starts or now) <= now and (self.banner_ends is None or now < self.banner_ends)
        return self.banner if is_due else ""


class Maintenance(Venue):
    """Gives the switch a page and a permission of its own in the admin."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("maintenance")


class Topic(models.TextChoices):
    """Each is also the name of its page's route."""

    ABOUT = "about", _("About")
    TERMS = "terms", _("Terms")
    PRIVACY = "privacy", _("Privacy")


class Document(models.Model):
    """A host's own text for one of the site's pages. With none, the page has its default."""

    topic = models.CharField(_("page"), primary_key=True, max_length=8, choices=Topic, editable=False)
    text = models.TextField(_("text"), max_length=50_000, blank=True)
    edited_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["topic"]
        verbose_name = _("page")

    def __str__(self) -> str:
        return self.get_topic_display()

    def get_absolute_url(self) -> str:
        return reverse(self.topic)
