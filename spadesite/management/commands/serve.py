import os
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from filelock import FileLock, Timeout

from games.venue.branding import site_name
from spadesite.doctor.serving import note_address
from spadesite.management.database import migrate
from spadesite.ops.network import host_names, lan_addresses


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Migrate the database and run the whole site in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in others on your network")
        parser.add_argument("--port", default=8000, type=port_number, help="0 takes any free port")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Without Redis, a second process's players would never see the first one's moves.
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            alone = nullcontext() if settings.REDIS_URL else FileLock(settings.DATA_DIR / "serve.lock").acquire(0)
        except Timeout:
            raise CommandError(
                f"The site in {settings.DATA_DIR} is already running. "
                "Stop that one first, or set SPADES_DATA_DIR to another folder for a second site."
            ) from None
        with alone:
            self._serve(host, port)

    def _serve(self, host: str, port: int) -> None:
        settings.PRODUCTION = False  # one process needs no shared key, and finds its own host names
        migrate()
        name = site_name()
        connections.close_all()
        from spadesite.ops.embedded import run_site  # importing daphne installs Twisted's reactor

        if host in ("0.0.0.0", "::"):
            addresses = ["127.0.0.1", *lan_addresses()]
            settings.ALLOWED_HOSTS += [*addresses, *host_names()]
        else:
            addresses = [f"[{host}]" if ":" in host else host]
            settings.ALLOWED_HOSTS += addresses

        def announce(open_port: int) -> None:
            note_address(f"http://{'[::1]' if host == '::' else addresses[0]}:{open_port}")
            if not os.environ.get("SPADES_SITE_URL"):
                settings.SITE_URL = f"http://{addresses[min(1, len(addresses) - 1)]}:{open_port}"
            urls = " and ".join(f"http://{address}:{open_port}/" for address in addresses)
            self.stdout.write(f"{name} is at {urls} (Ctrl-C stops it)")
            self.stdout.flush()

        if not run_site(host, port, announce):
            raise CommandError(f"Cannot listen on {host} port {port}. If the port is taken, choose one with --port.")
