import io
import json
import random
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from django.core.mail.message import sanitize_address
from django.core.management import CommandError, call_command
from django.core.validators import validate_email

from leagues.rosters import LARGEST_FILE, BadRoster, read_roster
from leagues.rosters.rows import MOST_ROWS

SAMPLES = Path(__file__).parent / "samples"
READABLE = sorted(path for path in SAMPLES.glob("[a-z]*.*") if not path.name.startswith("refused"))
CLEAN = (SAMPLES / "clean.csv").read_text(encoding="utf-8")
PLAYERS = [
    ("Renée Adams", "renee@example.org", "Bag Ladies"),
    ("Lee, Dana", "dana@example.org", "Bag Ladies"),
    ("Björn Ek", "bjorn@example.org", "Nil Desperandum"),
    ("Kim Park", "kim@example.org", "Nil Desperandum"),
]


def read(content):
    return [row[1:] for row in read_roster(content.encode() if isinstance(content, str) else content)]


@pytest.mark.parametrize("path", READABLE, ids=lambda path: path.name)
def test_every_sample_reads_like_the_clean_one(path):
    assert read(path.read_bytes()) == PLAYERS


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"]
)
def test_encodings_and_line_endings_make_no_difference(encoding, ending):
    assert read(CLEAN.replace("\n", ending).encode(encoding)) == PLAYERS


@pytest.mark.parametrize("encoding", ["utf-8", "mac_roman"])
def test_a_mac_may_end_its_lines_with_a_carriage_return(encoding):
    assert read(CLEAN.replace("\n", "\r").encode(encoding)) == PLAYERS


def listing(*names):
    return "name,email\n" + "".join(f"{name},player{at}@example.org\n" for at, name in enumerate(names))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["José Peña", "María García"]),
        ("cp1252", ["François Côté", "Søren Berg", "Jürgen Müller", "Sean O’Brien"]),
        ("cp1250", ["Jan Němec", "Jiří Dvořák"]),
        ("cp1250", ["Łukasz Nowak", "Lech Wałęsa"]),
        ("cp1254", ["Ayşe Yılmaz", "Mehmet Şahin"]),
        ("cp1253", ["Γιώργος Παπαδόπουλος", "Νίκος Γεωργίου"]),
        ("cp1251", ["Иван Петров", "Ольга Смирнова"]),
        ("cp932", ["山田太郎", "佐藤花子"]),
    ],
)
def test_a_short_list_is_read_in_its_own_code_page(encoding, names):
    assert [player.name for player in read_roster(listing(*names).encode(encoding))] == names


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Peña"), ("cp1250", "Peńa")])
def test_an_encoding_that_is_given_is_not_second_guessed(encoding, name):
    assert read_roster(listing("Peña").encode("cp1252"), encoding)[0].name == name


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_that_is_not_in_the_given_encoding_is_refused_at_its_line(ending):
    with pytest.raises(BadRoster, match=r"^Line 3 is not utf-8 text\. Choose another encoding"):
        read_roster(listing("Kim", "Peña").replace("\n", ending).encode("cp1252"), "utf-8")


def test_an_accent_at_the_end_of_a_long_file_counts():
    text = listing(*["A" * 60] * 4000, "Němec")
    assert read_roster(text.encode())[-1].name == "Němec"


def test_pasted_text_needs_no_encoding():
    assert [player[1:] for player in read_roster(CLEAN)] == PLAYERS


def test_the_end_of_file_mark_of_dos_is_passed_over():
    assert read((CLEAN + "\x1a").encode("cp850")) == PLAYERS


@pytest.mark.parametrize(
    "address",
    ["o'brien+spades@mail.example.co.uk", "a_b-c.d@ex-ample.org", "kim@bücher.example", "a@b.xn--p1ai", "a@localhost"],
)
def test_an_address_that_is_read_can_be_stored_and_sent_to(address):
    assert read(f"name,email\nKim,{address}")[0][1] == address
    validate_email(address)
    assert sanitize_address(address, "utf-8")


@pytest.mark.parametrize(
    "address",
    [
        *("kim@example", "kim@example.c", "kim@example.org.", "kim@example..org", "kim@-example.org", "kim@1.2.3.4"),
        *(".kim@example.org", "k..m@example.org", "renée@example.org", "kim@exa_mple.org", f"kim@{'ü' * 63}.org"),
        "=?utf-8?q?al?=@example.org",
    ],
)
def test_an_address_that_cannot_be_sent_to_is_refused(address):
    with pytest.raises(BadRoster, match="is not an e-mail address"):
        read(f"name,email\nKim,{address}")


def test_messages_are_translated_only_while_a_translator_is_lent():
    with (
        mock.patch("leagues.rosters.wording.translate", str.upper),
        pytest.raises(BadRoster, match="THE LIST IS EMPTY"),
    ):
        read("")
    with pytest.raises(BadRoster, match="The list is empty"):
        read("")


def test_the_reader_imports_no_django():
    code = "import sys, leagues.rosters.workbook_process; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3], check=True)


@pytest.mark.parametrize(
    "text",
    [
        "name\temail\tteam\nKim  Park \t KIM@example.org\tAces",
        "| name | email | team |\n|---|---|---|\n| Kim Park | kim@example.org | Aces |",
        "sep=^\nname^email^team\nKim Park^kim@example.org^Aces",
        "Mannschaft;Name;Vorname;E-Mail-Adresse\nAces;Park;Kim;kim@example.org",
        "Prénom;Nom;Courriel;Équipe\nKim;Park;kim@example.org;Aces",
        "Nombre,Apellidos,Correo electrónico,Equipo\nKim,Park,kim@example.org,Aces",
        "Last name,First name,Email,Team #,Team name\nPark,Kim,kim@example.org,1,Aces",
        "Name,Surname,Email,Team\nKim Park,Park,kim@example.org,Aces",
        "Player,,Email,Team\nFirst,Last,,\nKim,Park,kim@example.org,Aces",
        "Player,Name *,Email sent?,Email (required),Pair,Added by\n1,Kim Park,yes,kim@example.org,Aces,jo@example.org",
        "Name,Contact,Team\nKim Park,mailto:kim%40example.org?subject=Hi,Aces",
        'Email,Team\n"Kim Park <kim@example.org>",Aces',
        'name,email,team\n="Kim Park",\u200bkim@example.org;,Aces',
        "Contact:,jo@example.org\nname,email,team\n# Al,al@example.org,Aces\nKim Park,kim@example.org,Aces\nTotal,1,",
        "name,email,team\nname,email,team\nKim Park,kim@example.org,Aces\n,,Kings\n1 player\n",
    ],
)
def test_a_list_as_people_write_it_is_understood(text):
    assert read(text) == [("Kim Park", "kim@example.org", "Aces")]


def test_a_second_header_may_order_its_columns_differently():
    assert read(CLEAN + "\nteam,email,name\nAces,al@example.org,Al") == [*PLAYERS, ("Al", "al@example.org", "Aces")]


def test_no_header_is_needed_where_the_columns_are_plain():
    assert read("Spring league\n\n" + CLEAN.partition("\n")[2]) == PLAYERS
    assert read("1,kim@example.org,Kim") == [("Kim", "kim@example.org", None)]
    assert read('"Lee, Dana" <dana@example.org>') == [("Lee, Dana", "dana@example.org", None)]


def test_players_who_look_like_totals_or_comments_are_kept():
    text = "team,name,email\n#Winners,Total,a@example.org\nTotal,Paar,b@example.org\n-,Al,c@example.org"
    assert [(name, team) for name, _, team in read(text)] == [("Total", "#Winners"), ("Paar", "Total"), ("Al", None)]


@pytest.mark.parametrize("heading", ["name", "player", "Players"])
def test_a_name_beside_an_address_is_kept_as_it_is_written(heading):
    names = [
        *("Van Dyke, Mary Ann", "De La Cruz, Jose Luis", "García López, José Luis", "Raj Kumar s/o Ram", "Na"),
        *("Captain: Kim Park", "Kim (paid)", "Al Roe - Sales & Marketing", "Bo (R&D)", "Mary Smith/Jones"),
    ]
    for some in (names, names[:2]):
        text = listing(*(f'"{name}"' for name in some)).replace("name", heading, 1)
        assert [(name, team) for name, _, team in read(text)] == [(name, None) for name in some]


@pytest.mark.parametrize("team", ["Same As Ever", "Ditto", "TBD", "2 Pair"])
def test_a_team_of_two_may_have_any_name(team):
    text = f"team,name,email\nAces,Jo,j@x.org\nAces,Cy,c@x.org\n{team},Kim,k@x.org\n{team},Al,a@x.org"
    assert [row[2] for row in read(text)] == ["Aces", "Aces", team, team]


@pytest.mark.parametrize(
    ("heading", "cell"), [("Team captain", "Jo"), ("Guest name", "Jo"), ("Attendee", "Yes"), ("Partner?", "Y")]
)
def test_a_column_about_the_player_does_not_take_their_place(heading, cell):
    assert read(f"{heading},Player,Email\n{cell},Al,a@x.org") == [("Al", "a@x.org", None)]


def test_a_player_with_no_address_is_kept():
    assert read("team,name,email\n#Winners,Al,") == [("Al", "", "#Winners")]
    assert read("Al,\nJo,jo@example.org") == [("Al", "", None), ("Jo", "jo@example.org", None)]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = b'sep=,\nTitle\n\nname,email,note\nAl,al@example.org,"two\nlines"\nKim,kim@example.org'
    assert [player.row for player in read_roster(text)] == [4, 5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((SAMPLES / "refused-duplicate.csv").read_bytes(), "Rows 3 and 5 .* dana@example.org"),
        (CLEAN + "Al,al@example,Aces", "Row 6: “al@example” is not an e-mail address"),
        (CLEAN + "Al,a@example.org; b@example.org,Aces", "Row 6: .* Write one address"),
        (CLEAN + ",al@example.org,Aces", "Row 6: al@example.org has no name"),
        (CLEAN + ",mailto:%00@example.org,Aces", r"Row 6: “\\x00@example.org” is not an e-mail address"),
        (CLEAN + "#REF!,al@example.org,Aces", "Row 6: a formula gave “#REF!”"),
        (CLEAN + "A" * 81 + ",al@example.org,Aces", "Row 6: .* 80 characters"),
        (CLEAN + "Al,al@example.org," + "A" * 61, "Row 6: .* 60 characters"),
        (CLEAN + "A\0l,al@example.org,Aces", r"Row 6: “A\\x00l” has a control character"),
        (CLEAN + "Al,nope,Aces\n" * 7, r"(?s)Row 6: .*Row 10: .*Further rows to correct: 2"),
        ("email,name,team\ndana@example.org,Lee, Dana,Aces", "Row 2: “Aces” is past the last heading"),
        ('name,email,note\nAl,al@example.org,"late\nKim,kim@example.org,', "Row 2 .* quotation mark"),
        ("name,email,Work email\nAl,al@example.org,jo@example.org", "Row 1: columns B “email” and C “Work"),
        ("name,name,email\nAl,Jo,al@example.org", "Row 1: columns A “name” and B “name”"),
        ("email,team\nal@example.org,Aces", "Row 1 has no heading for names"),
        ("Al,al@example.org,Aces\n" + CLEAN, "Row 1 has an address, above the headings in row 2"),
        ("Al,Smith,al@example.org\nJo,Smith,jo@example.org", "Row 1: it is not clear"),
        ("Lee, Dana <dana@example.org>", "Row 1: it is not clear"),
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("name,email,team\n", "no players"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ("<html><table>", "web page"),
    ],
)
def test_a_refusal_names_its_cause(content, message):
    with pytest.raises(BadRoster, match=message):
        read(content)


def test_the_limits_on_size_are_exact():
    longest = "name,email\n" + "".join(f"Al,al{number}@example.org\n" for number in range(MOST_ROWS - 1))
    assert len(read(longest)) == MOST_ROWS - 1
    with pytest.raises(BadRoster, match="more than 5000 rows"):
        read(longest + "Jo,jo@example.org")
    with pytest.raises(BadRoster, match="larger than 2 MB"):
        read(b"\n" * (LARGEST_FILE + 1))


def test_a_damaged_file_is_read_soundly_or_refused():
    rng = random.Random(4)
    samples = [path.read_bytes() for path in READABLE if path.suffix == ".csv"] + [CLEAN.encode("utf-16")]
    scraps = [*(bytes([byte]) for byte in b'",;\t\n\r\0@<>#=\xff\xe9'), b"", b"sep=", b"\nname,email\n", b"mailto:"]
    accepted = 0
    for _ in range(2000):
        content = bytearray(rng.choice(samples))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.choice([0, 1, 30])] = rng.choice(scraps)
        try:
            players = read_roster(bytes(content))
        except BadRoster:
            continue
        accepted += 1
        assert len({player[1:3] for player in players}) == len(players) > 0
        assert all(0 < len(player.name) <= 80 and "\0" not in player.name + player.email for player in players)
    assert 100 < accepted < 1900


def test_the_command_prints_a_line_a_player_from_standard_input(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO((CLEAN + "Al,al@example.org,").encode())))
    call_command("roster", "-")
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(lines) == 5
    assert lines[0] == {"name": "Renée Adams", "email": "renee@example.org", "team": "Bag Ladies"}
    assert lines[4] == {"name": "Al", "email": "al@example.org", "team": None}


def test_the_command_takes_an_encoding(capsys, tmp_path):
    (path := tmp_path / "roster.csv").write_bytes(listing("Ayşe").encode("cp1254"))
    call_command("roster", str(path), "--encoding", "Windows-1254")
    assert json.loads(capsys.readouterr().out)["name"] == "Ayşe"


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "undefined", ""])
def test_the_command_refuses_what_is_not_a_text_encoding(name):
    with pytest.raises(CommandError, match=f"'{name}' is not a text encoding") as refusal:
        call_command("roster", str(SAMPLES / "clean.csv"), "--encoding", name)
    assert refusal.value.returncode == 2


def test_the_command_prints_no_players_from_a_refused_file(capsys):
    with pytest.raises(CommandError, match="Rows 3 and 5") as refusal:
        call_command("roster", str(SAMPLES / "refused-duplicate.csv"))
    assert (refusal.value.returncode, capsys.readouterr().out) == (1, "")


@pytest.mark.parametrize("heading", ["Player", "Players", "Names"])
def test_a_column_of_double_surnames_beside_addresses_is_one_player_a_row(heading):
    names = ["García López, José Luis", "Pérez Ruiz, Ana María", "Díaz Soto, Juan Carlos"]
    rows = [f'"{name}",p{number}@example.org' for number, name in enumerate(names)]
    assert [player.name for player in read_roster("\n".join([f"{heading},Email", *rows]))] == names
