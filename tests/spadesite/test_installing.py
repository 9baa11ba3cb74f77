import json
import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.games.tables.builders import client_for, member

pytestmark = pytest.mark.django_db


def test_pages_link_to_a_manifest_whose_icons_are_the_size_that_it_says(client, settings):
    response = client.get(re.search(r'rel="manifest" href="([^"]+)"', client.get("/").text)[1])
    manifest = response.json()
    assert response["Content-Type"] == "application/manifest+json"
    assert (manifest["name"], manifest["start_url"], manifest["display"]) == (settings.SITE_NAME, "/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        png = Path(finders.find(icon["src"].removeprefix(settings.STATIC_URL))).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_the_service_worker_is_the_same_for_everyone_and_carries_the_offline_page(client):
    response = client.get("/service-worker.js")
    assert response["Content-Type"] == "text/javascript"
    assert response.text == client_for(member()).get("/service-worker.js").text
    offline = json.loads(re.search(r"const PAGE = (.*);", response.text)[1])
    assert offline.lstrip().startswith("<!doctype html>")
    files = re.findall(r'"/static/([^"]+)"', offline)
    assert files
    assert all(file.endswith("?offline") for file in files)  # or the worker would not keep it
    assert all(finders.find(file.removesuffix("?offline")) for file in files)  # or it would not install
