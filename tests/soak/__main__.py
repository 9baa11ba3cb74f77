"""`make soak`: kills the parts of a production site of its own at random, under games and sign-ups."""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from tqdm import trange

from tests.soak.people import Games, SignUps
from tests.stack.harness.console import console
from tests.stack.harness.mail import MailServer
from tests.stack.harness.processes import free_port
from tests.stack.harness.servers import postgres_server
from tests.stack.harness.sites import QUICK_HASHES, production_site, running
from tests.stack.harness.waiting import PATIENCE, wait_until

PARTS = ("web", "worker", "beat", "redis", "postgres")
ENV = {
    "DJANGO_SETTINGS_MODULE": QUICK_HASHES,
    "SPADES_PACE": "0.1",
    "SPADES_DEAD_AFTER": "2",  # or a part that is still starting would pass for healthy
    "SPADES_LIMITS": "sign-ups-address=1000000/hour",
}
ASK_WEB_TO_STOP_EVERY = 10  # kills


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=300)
    parser.add_argument("--games", type=int, default=6, help="how many are in play at once")
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    options = parser.parse_args()
    folder = Path(mkdtemp(prefix="spades-soak-"))
    print(f"Seed {options.seed}. The logs are in {folder}.")
    with (
        MailServer() as mail,
        postgres_server(folder, free_port()) as postgres,
        running(postgres),
        production_site(folder, postgres.url, EMAIL_URL=mail.url, **ENV) as site,
        console(site) as site.console,
    ):
        site.postgres, site.mail = postgres, mail
        site.backstage = site.console.within("tests.stack.harness.backstage")
        faults = soak(site, options)
        print(*faults or ["Nothing was lost, doubled or stuck."], sep="\n")
    return bool(faults)


def soak(site, options):
    chance, kills, stops = Random(options.seed), Counter(), []
    with Games(site) as games, SignUps(site) as sign_ups:
        for count in trange(options.kills, unit="kill", disable=None):
            games.top_up(options.games)
            time.sleep(chance.uniform(0.3, 1.5))
            if count % ASK_WEB_TO_STOP_EVERY == 0:
                stops.append(seconds_to_stop(site.web))
                bring_back(site, site.web)
                time.sleep(chance.uniform(0.3, 1.5))
            kills[part := chance.choice(PARTS)] += 1
            getattr(site, part).kill()
            time.sleep(chance.uniform(0, 1))
            bring_back(site, getattr(site, part))
        sign_ups.stop()
        faults = [*games.faults(), *sign_ups.faults()]
    audit = site.backstage.audit()
    print("Killed:", ", ".join(f"{part} {kills[part]}" for part in PARTS))
    print(f"Asked to stop {len(stops)} times, the web process took at most {max(stops):.1f} s.")
    print(games.summary(), sign_ups.summary(), f"Audit: {audit}", sep="\n")
    return faults


def seconds_to_stop(process):
    asked_at = time.monotonic()
    assert process.stop() == 0
    return time.monotonic() - asked_at


def bring_back(site, process):
    """As a service manager would: PostgreSQL will not start until the last one's children have gone."""

    def is_whole():
        if not process.child or process.child.poll() is not None:
            process.kill()
            process.spawn()
        return site.is_healthy() and process.is_ready()

    wait_until(is_whole, f"the site to recover from the loss of {process.name}", 4 * PATIENCE)


if __name__ == "__main__":
    sys.exit(main())
