"""`spadesite doctor` as a host runs it. tests/spadesite/doctor has each finding."""

import subprocess

from tests.stack.harness.sites import Site


def doctor(site, **env):
    done = subprocess.run([site.script, "doctor"], env=site.env | env, capture_output=True, text=True, timeout=120)
    assert done.stderr == ""
    return done.returncode, done.stdout


def test_it_hears_the_workers_inside_a_running_serve_and_knows_of_a_backup(own_site, tmp_path):
    embedded = own_site("embedded")
    embedded.manage("backup", str(tmp_path / "copy"))
    status, said = doctor(embedded, SPADES_SITE_URL=embedded.url)
    assert (status, said.count("queue is being worked")) == (0, 4), said
    for words in ("One gets through", f"to {tmp_path / 'copy'}", "WARNING  mail"):
        assert words in said

    embedded.web.stop()
    status, said = doctor(embedded)
    assert status == 1
    assert "It is not running" in said


def test_it_names_every_fault_of_a_site_with_no_key_database_or_redis(tmp_path, dead_redis_url):
    nowhere = f"me:sesame@{dead_redis_url.split('/')[2]}"
    urls = {"DATABASE_URL": "postgres://{}/spades", "REDIS_URL": "redis://{}", "EMAIL_URL": "smtp://{}"}
    status, said = doctor(Site(tmp_path, {name: url.format(nowhere) for name, url in urls.items()}), HOME=str(tmp_path))
    faults = {line.split()[1] for line in said.splitlines() if line.startswith("FAULT")}
    assert (status, faults) == (1, {"settings", "database", "redis", "mail", "backup"})
    assert "systemctl restart postgresql" in said
    assert "sesame" not in said


def test_it_names_a_setting_that_keeps_django_from_starting(tmp_path):
    status, said = doctor(Site(tmp_path, {"DATABASE_URL": "postgress://me:sesame@/spades"}))
    assert status == 1
    assert "DATABASE_URL cannot be read" in said
    assert "sesame" not in said
