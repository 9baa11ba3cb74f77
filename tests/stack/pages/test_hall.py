"""A reunion's double elimination with real cards, from the sign-up sheet to the champion on the wall."""

from playwright.sync_api import expect

from tests.stack.harness.browser import submit

SHEET = "Name,Bringing\n" + "\n".join(f"Ann {letter}.,Bo {letter}." for letter in "ABCDEFGHIJKLM")
WALK_INS = "Wanda & Walt"
_SEATED = """(names) => Object.fromEntries([...document.querySelectorAll("[data-table]")].map((table) =>
    [table.dataset.table, [...table.querySelectorAll(names)].map((name) => name.textContent)]))"""


def seated(results):
    return results.evaluate(_SEATED, ".game-side b")


def check_the_wall(wall, results):
    """It is never reloaded."""
    expected = seated(results)
    wall.wait_for_function(f"(all) => JSON.stringify(({_SEATED})('bdi')) === JSON.stringify(all)", arg=expected)
    return expected


def type_keys(page, *keys):
    """From wherever the page has put the focus, and with Tab between them."""
    for number, text in enumerate(keys):
        if number:
            page.keyboard.press("Tab")
        page.keyboard.type(text)
    page.keyboard.press("Enter")


def enter_every_table(results):
    """The walk-ins win whenever they play, and otherwise the first side does. Every other table gives no score."""
    keys, games = [], results.locator(".game[data-table]").evaluate_all("(games) => games.map((game) => game.id)")
    for number, sides in seated(results).items():
        pair = ["w", ""] if int(number) % 2 else ["310", "-40"]
        keys += pair[::-1] if sides[1] == WALK_INS else pair
    type_keys(results, *keys)
    expect(results.locator(", ".join(f"#{game}" for game in games))).to_have_count(0)


def test_a_director_takes_fourteen_pairs_to_a_champion_on_four_tables_with_the_wall_right_throughout(
    embedded, visitors
):
    director = visitors.arrive(embedded, reduced_motion="reduce")
    director.goto("/accounts/signup/?next=/tournaments/new/hall/?format=double")
    password = "nil and void 13"
    submit(director, "Register", username="Odessa", email="odessa@example.com", password1=password, password2=password)
    submit(director, "Create the tournament", name="Reunion", hall_tables="4")
    wall = visitors.arrive(embedded, reduced_motion="reduce")
    wall.goto(director.get_by_role("link", name="Wall display").get_attribute("href"))

    director.get_by_role("link", name="sign-up sheet").click()
    submit(director, "Preview", text=SHEET)
    submit(director, "Read it again")
    column = director.get_by_label("B: Bringing")
    column.focus()
    column.select_option(label="Partner")
    expect(director.get_by_role("heading", name="13 entries were read")).to_be_visible()
    expect(column).to_be_focused()
    submit(director, "Add these entries")
    type_keys(director, "Wanda", "Walt")
    expect(director.locator("#entries > li")).to_have_count(14)
    expect(director.get_by_label("Player", exact=True)).to_be_focused()
    director.get_by_role("link", name="Make the draw").click()
    submit(director, "Make the draw")
    with director.expect_event("load"):
        director.get_by_role("link", name="Enter results").click()

    first = check_the_wall(wall, director)
    assert list(first) == ["1", "2", "3", "4"]
    enter_every_table(director)
    expect(director.locator("#news li")).to_have_count(4)
    check_the_wall(wall, director)

    # A pair that was given a win by mistake has already been sent to its next table.
    playing = {name for sides in seated(director).values() for name in sides}
    wrong, right = next(sides for sides in first.values() if WALK_INS not in sides and playing & set(sides))
    director.locator("#finished li", has_text=f"{wrong} vs. {right}").get_by_role("link", name="Change").click()
    director.get_by_label(f"{right} Won").check()
    submit(director, "Change the result", reason="Wrong line")
    expect(director.locator(".undone")).to_contain_text("This stops the game at table")
    submit(director, "Confirm")
    expect(director.locator("#finished")).to_contain_text(f"{right} won")

    while check_the_wall(wall, director):
        enter_every_table(director)
    expect(director.locator(".champion")).to_contain_text(WALK_INS)
    expect(wall.locator("#podium .place-1")).to_contain_text(WALK_INS)
