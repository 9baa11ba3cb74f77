"""Sign-up sheets as directors keep them: a pair on a row, with or without addresses."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command
from openpyxl import Workbook

from leagues.rosters import BadRoster, Plan, Use, group_entries, read_columns, read_roster, read_sheet
from tests.leagues.rosters.test_workbooks import saved

SHEETS = sorted((Path(__file__).parent / "samples/pairs").iterdir())
PAIRS = ["Renée Adams + Dana Lee", "Björn Ek + Kim Park"]


def entries(content):
    """Each as "Team = A + B", with no guess at who goes with whom."""
    return shown(group_entries(read_roster(content), allow_alone=True, in_turn=False))


def shown(listed):
    return [f"{team} = " * bool(team) + " + ".join(it.name for it in people) for team, people in listed]


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.name)
def test_every_sheet_gives_the_same_two_pairs_as_a_file_or_pasted_from_a_spreadsheet(path):
    text = path.read_text(encoding="utf-8")
    teams = ["Bag Ladies = ", "Nil Desperandum = "] if "Bag Ladies" in text else ["", ""]
    expected = [team + pair for team, pair in zip(teams, PAIRS, strict=True)]
    assert entries(path.read_bytes()) == entries(text.replace(",", "\t").replace("\n", "\r\n")) == expected


def test_a_typed_list_may_be_a_workbook():
    book = Workbook()
    for line in ("St. Mark's", "1. Renée Adams & Dana Lee", "2. Björn Ek and Kim Park"):
        book.active.append([line])
    assert entries(saved(book)) == PAIRS


def test_the_command_prints_null_for_no_address_and_makes_up_a_team(capsys):
    call_command("roster", str(SHEETS[0].with_name("partner-column.csv")))
    assert [tuple(json.loads(line).values()) for line in capsys.readouterr().out.splitlines()] == [
        ("Renée Adams", "renee@example.org", "Renée Adams & Dana Lee"),
        ("Dana Lee", "dana@example.org", "Renée Adams & Dana Lee"),
        ("Björn Ek", "bjorn@example.org", "Björn Ek & Kim Park"),
        ("Kim Park", None, "Björn Ek & Kim Park"),
    ]


@pytest.mark.parametrize(
    "header",
    [
        *("Name,Teammate", "Your name,Partner's name", "Player A,Player B", "Name 1,Name 2", "Captain,Partner"),
        *("Team member 1,Team member 2", "Full name,Who are you playing with?", "Player1,Player2", "P1,P2"),
        *("Partner 1,Partner 2", "First player,Second player", "Name (player 1),Name (player 2)", "Nom,Partenaire"),
        *("Team captain,Player #2", "Player One Name,Player Two Name", "Name,Name of your partner (if any)"),
        *("Name,Preferred partner", "Name,Who is your Spades partner for the tournament?", "Name,Spouse"),
        *("Name,Name of the person you want to partner with", "Name,Plus one", "Name,Your +1"),
        "Name,Please tell us the first and last name of your partner. Leave this blank and we will find you one.",
    ],
)
def test_a_partner_goes_by_many_headings(header):
    assert entries(f"{header},Need a partner?\nRenée Adams,Dana Lee,Nope\nBjörn Ek,Kim Park,Nope") == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "First,Last,Email,Partner first name,Partner last name,Partner e-mail\nAl,Day,al@x.org,Jo,Fox,jo@x.org",
        "Name,Spouse first name,Spouse last name,Spouse email,Email\nAl Day,Jo,Fox,jo@x.org,al@x.org",
        "Name,Email,Partner email\nAl Day & Jo Fox (paid),al@x.org,jo@x.org",
        'Players,Email,Partner email\n"Al Day, Jo Fox",al@x.org,jo@x.org',
        "Player 1,Email,Player 2,Email\nAl Day,al@x.org,Jo Fox,jo@x.org",
        "Player 1,,Player 2,\nName,Email,Name,Email\nAl Day,al@x.org,Jo Fox,jo@x.org",
        "Players,Emails\nAl Day & Jo Fox,al@x.org; jo@x.org",
        "Name,Email,Partner\nAl Day,al@x.org,Jo Fox <jo@x.org>",
        "Name,Email,Partner email\nAl Day,al@x.org,jo@x.org\nJo Fox,jo@x.org,",
        'Name,Email,Partner\nAl Day,al@x.org,jo  FOX\nJo Fox,jo@x.org,"Day, Al"',
        "Name,Email,Partner\nAl Day,al@x.org,Jo\nJo Fox,jo@x.org,Al Day",
        "Name,Email,Partner\nAl Day,al@x.org,TBD\nAl Day,al@x.org,Jo Fox\nJo Fox,jo@x.org,",
        "Al Day,al@x.org,Jo Fox,jo@x.org",
        "Al Day <al@x.org> & Jo Fox (jo@x.org)",
        "1. Al Day al@x.org and Jo Fox jo@x.org",
        "Al Day & Jo Fox - al@x.org; jo@x.org",
    ],
)
def test_each_partner_gets_their_own_address(text):
    team = "Al Day & Jo Fox"
    assert [row[1:] for row in read_roster(text)] == [("Al Day", "al@x.org", team), ("Jo Fox", "jo@x.org", team)]


@pytest.mark.parametrize(
    "between", [" & ", "&", " AND ", " + ", "/", ", ", ",", "; ", " - ", " – ", " with ", " w/ ", " x ", "\t"]
)
def test_a_typed_list_may_use_any_separator_and_marker(between):
    for one, two in (("", ""), ("1. ", "2) "), ("• ", "- "), ("#1 ", "#2 "), ("1 ", "2 "), ("1.\t", "2.\t")):
        assert entries(f"{one}Renée Adams{between}Dana Lee\n{two}Björn Ek{between}Kim Park") == PAIRS, one


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Salt & Pepper: Al Day & Jo Fox\n4 Aces: Cy, Di", ["Salt & Pepper = Al Day + Jo Fox", "4 Aces = Cy + Di"]),
        ("Aces - Al & Jo\nCy & Di (Kings)\nEd & Flo (paid)", ["Aces = Al + Jo", "Kings = Cy + Di", "Ed + Flo"]),
        ("Aces\tAl & Jo\nKings\tCy & Di", ["Aces = Al + Jo", "Kings = Cy + Di"]),
        ("Team,Paid\nAl & Jo,x\nCy & Di,", ["Al + Jo", "Cy + Di"]),
        ("Kim & Dana Lee\nBob & Mary Ann", ["Kim + Dana Lee", "Bob + Mary Ann"]),
        ("Sandy Anderson\nMary-Jane Withers\nAl Smith, Jr.", ["Sandy Anderson", "Mary-Jane Withers", "Al Smith, Jr."]),
        ("Lee, Dana\nVan Dyke, Mary Ann\nEk, Björn", ["Lee, Dana", "Van Dyke, Mary Ann", "Ek, Björn"]),
        ("Lee, Dana & Ek, Björn\nFox, Jo", ["Lee, Dana + Ek, Björn", "Fox, Jo"]),
        ("Al Smith, Jr., Jo Fox\nCy Ray, Di", ["Al Smith, Jr. + Jo Fox", "Cy Ray + Di"]),
        ("Al & Jo\nCy & TBD\nDi - needs a partner\nEd (solo)\nFlo &", ["Al + Jo", "Cy", "Di", "Ed", "Flo"]),
        ("Name,Partner\nAl,none\nBo,TBD\nCy,Need a partner!\nDi,-\nEd,N/A", ["Al", "Bo", "Cy", "Di", "Ed"]),
        ("Al & Jo\nJo & Al\nal & JO", ["Al + Jo"]),
        ("Name\nAl\nJo", ["Al", "Jo"]),
        ("Name,Phone\nAl,555 0100", ["Al"]),
        ("Spades & Fish Fry\nAl & Jo\nPlease pay at the door\nLate:\nCy & Di\n2 pairs", ["Al + Jo", "Cy + Di"]),
        ("St. Mark's\n1. Al\n2. Jo\n3.\nCy", ["Al", "Jo", "Cy"]),
        ("St. Mark's\n\nAl\nJo", ["Al", "Jo"]),
        ("Al\n\nJo\n\nCy", ["Al", "Jo", "Cy"]),
        ("Spades Sisters: Al & Jo\nCy", ["Spades Sisters = Al + Jo", "Cy"]),
        ("Team,Name\nAces,Al\n,Jo\n,Cy\nKings,Di\n,Ed", ["Aces = Al + Jo", "Cy", "Kings = Di + Ed"]),
        ("Team,Name\nAces,Al\nAces,Jo\nKings,Di\n,Ed", ["Aces = Al + Jo", "Kings = Di", "Ed"]),
        ("Team,Name\nAces,Al\n-,Jo\nKings,Di\nditto,Ed", ["Aces = Al", "Jo", "Kings = Di + Ed"]),
        ("Team,Name,Partner\nAces,Al,Jo\n,Cy,Di", ["Aces = Al + Jo", "Cy + Di"]),
        ("Team,Player,Captain\nAces,Al,x\nAces,Jo,", ["Aces = Al + Jo"]),
        ("Buyer,Buyer name,Attendee,Type,Team\n1,Pa,Al,Player,Duo\n1,Pa,Jo,Player,Duo", ["Duo = Al + Jo"]),
        ("Name,Email,Attendee name,Team\nPa,p@x.org,Al,Aces\nPa,p@x.org,Jo,Aces", ["Aces = Al + Jo"]),
        ('Team,Members\nAces,"Al Day, Jo Fox"', ["Aces = Al Day + Jo Fox"]),
        ("Team,Partners\nAces,Al / Jo", ["Aces = Al + Jo"]),
        ("Players,Paid\n1. Al &amp; Jo,x", ["Al + Jo"]),
        ("Pair 1: Al & Jo\nLooking for Trouble: Cy & Di", ["Pair 1 = Al + Jo", "Looking for Trouble = Cy + Di"]),
        ("Name,Email,Partner\nAl,a@x.org,Jo\nAl,b@x.org,Cy", ["Al + Jo", "Al + Cy"]),
        ("Name,Partner?,Preferred partner\nAl,Y,Jo\nCy,N,", ["Al + Jo", "Cy"]),
        ("Name,Partner's church,Relationship to partner\nAl,New Hope,Wife\nCy,Zion,Son", ["Al", "Cy"]),
        ("Name,Team,Spouse\nAl,Aces,Di\nJo,Aces,Ed", ["Aces = Al + Jo"]),
        ("Team,Name\nTBD,Al\n,Jo\nTBD,Cy", ["Al", "Jo", "Cy"]),
        ("Team,Name\nAces,Al\n,Jo\n,Cy\n,Di", ["Aces = Al", "Jo", "Cy", "Di"]),
        ("Team,P1,P2\n2 Pair,jo,cy\n# 1 Stunnas,Bo,Di\n2 pairs,,", ["2 Pair = jo + cy", "# 1 Stunnas = Bo + Di"]),
        ("Name,Partner,Seller\nCount,Al,\nTotal,,Kim Park", ["Count + Al"]),
        ("2 Pair - Jo and Cy\nTotal 13: Al & Bo\nNote: cards and snacks", ["2 Pair = Jo + Cy", "Total 13 = Al + Bo"]),
        ("Joe Friday & Al Day\nJo & Na", ["Joe Friday + Al Day", "Jo + Na"]),
        ("Saturday, March 7\nSunday Okafor\nRaj s/o Ram", ["Sunday Okafor", "Raj s/o Ram"]),
        ("Al (partner: Jo)\nCy - partner Di\nEd - partner needed", ["Al + Jo", "Cy + Di", "Ed"]),
        ("Al & Jo $20\nCy & Di PAID\n♠️ Ed & Flo 555-123-4567 👍", ["Al + Jo", "Cy + Di", "Ed + Flo"]),
        ("\uf0b7\tAl & Jo\no\tCy & Di", ["Al + Jo", "Cy + Di"]),
        ("Team 1\nAl Ray\nBo Lee\n\nTeam 2\nCy\nDi", ["Team 1 = Al Ray + Bo Lee", "Team 2 = Cy + Di"]),
        ("Spades 2026\nPair 1:\n- Al\n- Bo\nPair 2:\nCy\nThanks,\nPam", ["Pair 1 = Al + Bo", "Pair 2 = Cy"]),
        ("Aces\nAl Ray\nBo Lee\n\nBig Two\nCy\nDi\n\nEd", ["Aces = Al Ray + Bo Lee", "Big Two = Cy + Di", "Ed"]),
        ("Team 1\nAl\nBo\n\nWaitlist\nTeam 2\nCy\nDi", ["Team 1 = Al + Bo"]),
        ("Al\nBo\nCy\n\nDi\nEd\nFlo", ["Al", "Bo", "Cy", "Di", "Ed", "Flo"]),
        ("Al & Bo\nWaiting list:\nEd & Flo\nSunday:\nCy & Di\nThanks, Pam", ["Al + Bo", "Cy + Di"]),
        ("John & Mary Smith\nJohn & Sue Jones\nAl & John", ["John + Mary Smith", "John + Sue Jones", "Al + John"]),
        ("Mr. & Mrs. Day\nDr and Mrs Fox", ["Mr. Day + Mrs. Day", "Dr Fox + Mrs Fox"]),
        ("Aces, Al Ray, Bo Lee\nKings, Cy Fox, Di Orr", ["Aces = Al Ray + Bo Lee", "Kings = Cy Fox + Di Orr"]),
        ("A. Al\nB. Jo\nC. Cy", ["Al", "Jo", "Cy"]),
        ("A. Day\nJ. Fox", ["A. Day", "J. Fox"]),
        ("Al Day ..... Jo Fox\nCy Ray     Di Wu", ["Al Day + Jo Fox", "Cy Ray + Di Wu"]),
    ],
)
def test_a_list_is_read_as_its_writer_meant_it(text, expected):
    assert entries(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Partner\nAl,Jo\nCy,jo", "Rows 2 and 3 give “Jo” two partners, “Al” and “Cy”"),
        ("Name,Partner\nAl,Jo\nDi,Ed\nJo,Cy", "Rows 2 and 4 give “Jo” two partners"),
        ("Al Day & Jo\nAl Day & John", "Rows 1 and 2 give “Al Day” two partners"),
        ("Al Day, Jo Fox, Cy Ray", "Row 1: it is not clear"),
        ("Team,Name\nAces,Al\nKings,Al", "Rows 2 and 3 both list “Al”"),
        ("Name,Email,Partner\nAl,a@x.org,Jo\nCy,a@x.org,Di", "Rows 2 and 3 both have the address a@x.org"),
        ("Name,Partner,Team\nAl,Jo,Aces\nJo,Al,Kings", "Rows 2 and 3 put “Jo” on two teams"),
        ("Name,Email,Partner\nAl,a@x.org,\nAl,b@x.org,\nJo,,Al", "Row 4: the partner “Al” could be row 2 or row 3"),
        ("Name,Partner\nAl,al", "Row 2: “al” is their own partner"),
        ("Name,Email,Partner email\nAl,a@x.org,jo@x.org", "Row 2: the partner jo@x.org has no name"),
        ("Al Day, Jo Fox and Cy Ray", "Row 1: “Al Day”, “Jo Fox”, “Cy Ray” are more than a pair"),
        ("Player 1,Player 2,Player 3\nAl,Jo,Cy", "Row 1: column C “Player 3” is a third player"),
        ("Al\tDay\nJo\tFox", "Row 1: it is not clear"),
        ("Name,Email,Team\nAl,,al@x.org", "Row 2: “al@x.org” has an address in the wrong place"),
        ("Cy & Di\nAl: me and Jo are in", "Row 2: “Jo are in” does not look like a name"),
        ("Al & Jo\nLiked “Al & Jo”", "Row 2: “Liked “Al” does not look like a name"),
        ("Table 1\nAl\nJo\n6:00 PM\nCy + 1", r"(?s)Row 1: .*Row 4: .*Row 5: “1” does not look"),
        ("Team: Aces\nPlayer 1: Al\nPlayer 2: Jo", "Row 1: “Team: Aces” is one line of a form"),
        ("Aces: Al & Jo\nAces: Cy & Di", r"Aces has 4 \(row 1, 2\)"),
    ],
)
def test_a_real_ambiguity_names_its_rows(text, message):
    with pytest.raises(BadRoster, match=message):
        entries(text)


def test_those_without_a_partner_are_paired_in_turn_left_alone_or_refused():
    rows = read_roster("Al\nBo & Cy\nDi\nEd")
    assert shown(group_entries(rows, allow_alone=True, in_turn=True)) == ["Al + Di", "Bo + Cy", "Ed"]
    assert shown(group_entries(rows, 1)) == ["Al", "Bo", "Cy", "Di", "Ed"]
    assert shown(group_entries(read_roster("Al\nBo"))) == ["Al + Bo"]
    with pytest.raises(BadRoster, match="Row 1: Al has no team"):
        group_entries(rows)


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.name)
def test_the_columns_that_are_shown_are_those_that_were_read(path):
    sheet = read_sheet(path.read_bytes())
    plan = read_columns(sheet).plan
    by_hand = read_columns(sheet, plan._replace(uses={**plan.uses, 99: Use.PARTNER_LAST_NAME}))  # an empty column
    assert by_hand.players == read_roster(path.read_bytes())


@pytest.mark.parametrize("plan", [None, Plan({0: Use.PAIR}, 1)])
def test_a_waiting_list_is_quoted_and_not_entered(plan):
    reading = read_columns(read_sheet("Al & Bo\n\nWaitlist\nEd & Flo\nThanks, Pam"), plan)
    assert [it.name for it in reading.players] == ["Al", "Bo"]
    assert [it.filled[0] for it in reading.passed_over] == ["Waitlist", "Ed & Flo", "Thanks, Pam"]


def test_a_plan_overrules_the_automatic_reading():
    sheet = read_sheet("Lee, Dana\nAl, Jo")
    assert [it.name for it in read_columns(sheet, Plan({0: Use.PAIR}, 2)).players] == ["Al", "Jo"]
    sheet = read_sheet("Al\tDay\nJo\tFox")
    assert "Columns A and B" in str(read_columns(sheet, Plan({0: Use.NAME, 1: Use.PAIR}, 1)).refusal)
    assert "No column" in str(read_columns(sheet, Plan({0: Use.TEAM}, 1)).refusal)
    assert read_columns(sheet, Plan({1: Use.FIRST_NAME, 0: Use.LAST_NAME}, 1)).players[0].name == "Day Al"
