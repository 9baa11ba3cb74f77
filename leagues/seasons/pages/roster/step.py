"""Paste or choose a sign-up sheet, check the preview, confirm. Any event's page can use it: see docs/rosters.md."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.live.refusals import Refused
from leagues.rosters import BadRoster, Listed, Plan, Reading, RosterRow, group_entries, read_columns, read_sheet
from leagues.seasons.pages.roster.encodings import ENCODING_NAMES
from leagues.seasons.pages.roster.forms import ReadingForm, SheetForm, Source

Check = Callable[[Sequence[Listed]], object]
_OTHER_FIELDS = 5000  # bytes, at most


@dataclass
class RosterStep:
    """All that `seasons/parts/roster_step.html` shows, under the name `roster`."""

    request: HttpRequest
    entry_size: int
    sends_invitations: bool
    allow_alone: bool
    check: Check | None
    form: SheetForm = field(default_factory=SheetForm)
    reading_form: ReadingForm | None = None
    reading: Reading | None = None
    encoding_name: str = ""
    refusal: str = ""
    preview: list[Listed] = field(default_factory=list)
    signed_preview: str = ""
    has_changed: bool = False  # since the preview that was confirmed
    confirmed: list[Listed] = field(default_factory=list)

    @contextmanager
    def showing_refusal(self) -> Iterator[None]:
        """Around entering what was confirmed. If that is refused, the page says why and still has the sheet."""
        try:
            yield
        except Refused as refusal:
            self.refusal, self.preview, self.confirmed = str(refusal), [], []

    @property
    def alone(self) -> int:
        return sum(len(it.people) < self.entry_size for it in self.preview)

    @property
    def paired_in_turn(self) -> int:
        return sum(len(it.people) == 2 and not it.people[0].team for it in self.preview)

    @property
    def without_address(self) -> int:
        """With none of their own."""
        addresses = [person.email for it in self.preview for person in it.people]
        return len(addresses) - len(set(addresses) - {""})

    def _take(self) -> None:
        if "rows" in self.request.POST and "again" not in self.request.POST:
            self._confirm()
        elif "content" in self.request.POST:
            self._read_again()
        else:
            self.form = SheetForm(self.request.POST, self.request.FILES)
            if self.form.is_valid():
                self._read(self.form.source())

    def _confirm(self) -> None:
        """The preview carries the entries that it showed, signed, which are entered if the choices still give them."""
        shown = []
        with suppress(signing.BadSignature):
            signed = signing.loads(self.request.POST["rows"], salt=self._salt)
            shown = [Listed(team, [RosterRow(*row) for row in people]) for team, people in signed]
        if not shown:
            self.refusal = _stale()
            return
        if "content" in self.request.POST:
            self._read_again()
            self.has_changed = self.preview != shown
        self.confirmed = [] if self.has_changed else shown

    def _read_again(self) -> None:
        sent = ReadingForm.sent(self.request.POST)
        if sent.is_valid():
            self._read(*sent.choices())
        elif set(sent.errors) == {"first_row"}:
            self._read(sent.cleaned_data["content"])
            self.refusal, self.preview = f"{sent['first_row'].label}: {sent.errors['first_row'][0]}", []
        else:
            self.refusal = _stale()

    def _read(self, source: Source, plan: Plan | None = None, in_turn: bool | None = None) -> None:
        if source.is_pasted:
            self.form = SheetForm(initial={"text": source.content.decode()})
        if source.has_encoding:
            self.encoding_name = str(ENCODING_NAMES.get(source.encoding or "", ""))
        try:
            self.reading = read_columns(read_sheet(source.content, source.encoding), plan)
            if self.reading.refusal:
                raise self.reading.refusal
            listed = group_entries(self.reading.players, self.entry_size, allow_alone=self.allow_alone, in_turn=in_turn)
            if self.check:
                self.check(listed)
            self.preview, self.signed_preview = listed, signing.dumps(listed, salt=self._salt, compress=True)
        except (BadRoster, Refused) as refusal:
            self.refusal = str(refusal)
        form = ReadingForm.showing(source, self.reading, in_turn, self.entry_size == 2)
        if form.visible_fields() and _fits(form.initial["content"], self.signed_preview):  # noise does not shrink
            self.reading_form = form

    @property
    def _salt(self) -> str:
        """Entries that were made for one event are not taken by another, whose size may differ."""
        return f"roster-preview {self.request.path} {self.entry_size}"


def roster_step(
    request: HttpRequest,
    *,
    entry_size: int = 2,
    sends_invitations: bool = False,
    allow_alone: bool = True,
    check: Check | None = None,
) -> RosterStep:
    """Its `confirmed` has the entries once they are confirmed. `check` raises `Refused` for any that cannot enter."""
    step = RosterStep(request, entry_size, sends_invitations, allow_alone, check)
    if request.method == "POST":
        step._take()
    return step


def _fits(*values: str) -> bool:
    return bool(sum(map(len, values)) + _OTHER_FIELDS <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _stale() -> str:
    return _("That preview is no longer valid. Choose the file again, or paste the list.")
