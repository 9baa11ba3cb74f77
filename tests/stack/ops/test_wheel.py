import sys
from pathlib import Path

from tests.stack.harness.playing import play_until
from tests.stack.harness.processes import run
from tests.stack.harness.sites import CHECKOUT
from tests.stack.harness.tables import play_now
from tests.stack.harness.waiting import wait_until


def install_wheel(folder):
    run([sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder], cwd=CHECKOUT)
    (wheel,) = folder.glob("*.whl")
    target = folder / "installed"
    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-cache", "--no-deps"]
    run([*install, "--python", sys.executable, "--target", target, wheel], cwd=folder)
    return target


def test_the_wheel_serves_a_playable_site_outside_the_checkout(tmp_path, own_site, visitors):
    installed = install_wheel(tmp_path)
    site = own_site("embedded", script=installed / "bin" / "spadesite", first_run=True, PYTHONPATH=str(installed))

    # The checkout is importable too, and would quietly supply a package that the wheel had left out.
    sources = site.python("""
        import games, leagues, spadesite
        from django.conf import settings
        result = [games.__file__, leagues.__file__, spadesite.__file__, str(settings.ASSETS_DIR)]
    """)
    assert [source for source in sources if not Path(source).is_relative_to(installed)] == []

    page = visitors.arrive(site)
    play_now(page)
    play_until([page], lambda seen: len(seen.hand) == 11)  # every bot has bid and played

    assert page.locator("#hand").evaluate("(hand) => getComputedStyle(hand).display") == "flex"
    face = page.locator("#hand use").first
    wait_until(lambda: face.evaluate("(use) => use.getBBox().width"), "a card to be drawn from the deck")
