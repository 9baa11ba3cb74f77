"""What each kind of table allows. Code asks a table's `terms`, never its kind, so a new kind is one definition here."""

from dataclasses import dataclass, replace
from enum import Enum, auto


class Leaving(Enum):
    """What becomes of a game that its people leave."""

    CLOSES = auto()  # it pauses while all are away, and closes when the last one goes
    WAITS = auto()  # it waits for them, however long
    LOSES = auto()  # it goes on, and must have a result: or leaving would pay
    GOES_ON = auto()  # bots play it out, unless its event says otherwise


@dataclass(frozen=True)
class Terms:
    """The defaults are the strict ones of an event. A table stores only the `kind`, which must never change."""

    kind: str
    rated: bool = False

    # Who may sit
    latecomers: bool = False  # the host may offer a bot's seat during the game
    programs: bool = False  # an API token may play. In a rated game, only against bots
    rematch: bool = False

    # Who may watch, and talk
    spectators: bool = True  # if so, the host can still turn them off
    public: bool = False  # its replay is listed, unless whoever opens the table says otherwise
    free_chat: bool = True  # or only the quick phrases, which say nothing about cards

    # Leaving, and the clock
    leaving: Leaving = Leaving.CLOSES
    arranged: bool = False  # partners chose each other, and answer for each other
    default_clock: int = 0  # seconds a turn, where none is chosen

    # Help
    assistance: bool = False  # for someone alone with bots: anything that would be unfair to a person, such as a hint
    guided: bool = False  # each step is explained

    # Secrets
    duplicate: bool = False  # other tables share its seed: nobody adds to it, and it is held until the event says
    practice: bool = False  # its deals were copied, so it has no proof and counts for nothing
    private_links: bool = False  # a guest has one, which moves their seat and its cards to another browser

    # Its people did not choose the moment. So it is dealt before they come, and no clock runs out while they do.
    summons: bool = False

    # Its bots act alike in like positions, at every table with its seed, however busy the site is.
    steady_bots: bool = False

    # One person plays it for a score, which its event works out. There is no company, and no winner to announce.
    solo: bool = False

    @property
    def resumable(self) -> bool:
        return self.leaving is Leaving.WAITS

    @property
    def plays_on(self) -> bool:
        """Whether bots keep playing when all of its people have gone."""
        return self.leaving in (Leaving.LOSES, Leaving.GOES_ON)

    @property
    def hands_over(self) -> bool:
        """Whether an absent guest's seat may be asked for. Anyone may have seen every hand of a copied deal."""
        return self.latecomers and not self.practice

    def columns(self) -> dict[str, object]:
        """What a new table's row starts with."""
        copied = ("kind", "spectators", "rated", "arranged", "resumable", "duplicate", "practice", "guided")
        return {name: getattr(self, name) for name in copied} | {"secrets_held": self.duplicate}


KINDS: dict[str, Terms] = {}


def _define(terms: Terms) -> Terms:
    if KINDS.setdefault(terms.kind, terms) is not terms:
        raise ValueError(f"The kind {terms.kind!r} is defined twice.")
    return terms


def kinds_where(leaving: Leaving, *others: Leaving) -> list[str]:
    return [kind for kind, terms in KINDS.items() if terms.leaving in (leaving, *others)]


CASUAL = _define(Terms("casual", latecomers=True, private_links=True, programs=True, rematch=True, assistance=True))
PRACTICE = _define(replace(CASUAL, kind="practice", practice=True))
LESSON = _define(Terms("lesson", private_links=True, programs=True, practice=True, guided=True))
RANKED = _define(
    Terms("ranked", rated=True, programs=True, public=True, free_chat=False, leaving=Leaving.LOSES, default_clock=30)
)
RANKED_PARTNERS = _define(replace(RANKED, kind="ranked-partners", arranged=True))
OPEN_PLAY = _define(Terms("open-play"))
FIXTURE = _define(Terms("fixture", leaving=Leaving.WAITS))
DUPLICATE = _define(replace(FIXTURE, kind="duplicate", spectators=False, duplicate=True))
TOURNAMENT = _define(Terms("tournament", leaving=Leaving.GOES_ON, default_clock=30, summons=True))
RATED_TOURNAMENT = _define(replace(TOURNAMENT, kind="rated-tournament", rated=True, free_chat=False))
DAILY = _define(replace(DUPLICATE, kind="daily", steady_bots=True, solo=True))
PAST_DAILY = _define(replace(DAILY, kind="past-daily", leaving=Leaving.CLOSES, practice=True))
