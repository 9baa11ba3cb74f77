"""An organiser takes a season through everything that can go wrong in one."""

from playwright.sync_api import expect

SET_UP = """
    from tests.leagues.seasons import builders as a
    from tests.stack.harness.backstage import _session_key
    season = a.season_of(0, league=a.league_of(a.person("Orla"), "Troubled"), knockout=2, automatic=False)
    for team in ("Aces", "Bags", "Cuts", "Deuces"):
        a.enter(season, a.person(f"{team}1"), a.person(f"{team}2"), team=team)
    a.publish(a.start(season)), a.person("Stand-in")
    people = Player.objects.filter(username__in=["Orla", *season.members.values_list("player__username", flat=True)])
    result = season.pk, {player.username: _session_key(player) for player in people}
"""


class Club:
    def __init__(self, site, page):
        self.site, self.page = site, page
        self.season, self.sessions = site.python(SET_UP)
        self.home = f"/leagues/seasons/{self.season}/"
        self.read = self.offstage("result = Notice.objects.first().pk")

    def offstage(self, code):
        prelude = f"from tests.leagues.seasons import builders as a; season = Season.objects.get(pk={self.season})"
        return self.site.python(f"{prelude}; {code}")

    def open_game(self, who, team):
        """The team's game in the round that is under way, or else in the last."""
        self.page.context.add_cookies([{"name": "sessionid", "value": self.sessions[who], "url": self.site.url}])
        self.page.goto(f"{self.home}schedule/")
        self.page.locator("section", has=self.page.locator("h2 .tag")).get_by_role("link", name=team).click()

    def take(self, step, button=None, **typed):
        self.page.get_by_role("link", name=step).click()
        for label, value in typed.items():
            self.page.locator("main").get_by_label(label).fill(str(value))
        self.page.get_by_role("button", name=button or step).click()

    def next_round(self):
        self.offstage("[a.rule(fixture) for fixture in a.unplayed(season)]")
        self.page.goto(f"{self.home}schedule/")
        self.take("Close the round")
        self.page.goto(f"{self.home}schedule/")
        self.page.get_by_role("button", name="Publish the round").click()

    def check(self, line, told, wins):
        """The log's newest lines, who has a notice of it, and the wins of Aces, Bags, Cuts and Deuces."""
        self.page.goto("/leagues/troubled/log/")
        expect(self.page.locator("li.row:nth-child(-n+2)", has_text=line)).to_have_count(1)
        new = f"Notice.objects.filter(pk__gt={self.read}, text__contains={line!r})"
        names = self.offstage(f"result = [notice.player.username for notice in {new}]")
        assert {name.rstrip("12") for name in names} == set(told.split())
        self.read = self.offstage("result = Notice.objects.first().pk")
        self.page.goto(self.home)
        for team, count in zip(["Aces", "Bags", "Cuts", "Deuces"], wins, strict=True):
            expect(self.page.locator(".standings tr", has_text=team).locator("b")).to_have_text(str(count))


def test_a_dispute_a_ruling_a_no_show_a_substitute_a_withdrawal_and_a_corrected_final(embedded, visitors):
    club = Club(embedded, page := visitors.arrive(embedded))

    club.open_game("Aces1", "Aces")
    club.take("We played with real cards", "Enter a result", Aces=500, Deuces=300)
    club.open_game("Deuces1", "Aces")
    club.take("Dispute the result", Reason="We won")
    club.check("is disputed", "Aces Deuces Orla", [0, 0, 0, 0])

    club.open_game("Orla", "Aces")
    club.take("Set the result", Aces=300, Deuces=500, Reason="By the score sheet")
    club.check("Deuces 500", "Aces Deuces", [0, 0, 0, 1])
    club.open_game("Orla", "Aces")
    club.take("Undo the ruling", Reason="The wrong sheet")
    club.check(": disputed", "Aces Deuces", [0, 0, 0, 0])

    club.offstage(
        "from datetime import timedelta; from django.utils import timezone; "
        "season.rounds.first().fixtures.update(agreed_at=timezone.now() - timedelta(minutes=20))"
    )
    for who in "Bags1", "Bags2":
        club.open_game(who, "Bags")
        page.get_by_role("button", name="Check in").click()
    page.get_by_role("button", name="Claim a no-show").click()
    club.check("forfeited by Cuts", "Bags Cuts", [0, 1, 0, 0])

    club.open_game("Orla", "Aces")
    club.next_round()
    club.open_game("Orla", "Aces")
    page.get_by_role("link", name="Name a substitute").click()
    page.get_by_label("In place of").select_option(label="Aces2")
    page.get_by_label("username").fill("Stand-in")
    page.get_by_label("Reason").fill("Ill")
    page.get_by_role("button", name="Name a substitute").click()
    club.check("Stand-in plays for Aces2", "Aces Bags Stand-in", [1, 1, 0, 0])

    page.goto(f"{club.home}entries/")
    page.locator(".entry", has_text="Deuces").get_by_text("Manage").click()
    club.take("Withdraw the entry", Reason="Moved away")
    club.check("forfeited by Deuces", "Cuts Deuces", [1, 1, 1, 0])

    club.next_round(), club.next_round()
    club.open_game("Orla", "Aces")
    club.take("Set the result", Aces=500, Bags=300, Reason="Played at the club")
    page.goto(f"{club.home}schedule/")
    club.take("Close the round")
    club.check("Champions: Aces", "Aces Bags Cuts Deuces", [3, 2, 1, 0])
    club.open_game("Orla", "Aces")
    club.take("Set the result", Aces=300, Bags=500, Reason="The wrong way round")
    club.check("The champions are now: Bags", "Aces Bags Cuts Deuces", [3, 2, 1, 0])
    expect(page.locator(".champion")).to_contain_text("Bags")
