"""A site is given a key once, and never another unasked."""

from zipfile import ZipFile

import pytest

from tests.running_site import DATABASE_URL, REDIS_URL, Site


@pytest.fixture
def keyless(tmp_path):
    """A site that was made with TAPETE_SECRET_KEY, which is no longer set."""
    site = Site(tmp_path, slot=0)
    if not REDIS_URL:
        site.run("migrate")
    site.env["TAPETE_SECRET_KEY"] = ""
    yield site
    site.__exit__()


def test_a_lost_key_is_refused_until_a_new_one_is_asked_for(keyless):
    file = keyless.folder / "secret-key"
    refusal = keyless.run("web" if REDIS_URL else "serve", "--port", str(keyless.port), check=False)
    assert refusal.returncode == 1
    for way_out in (str(file), "backup", "TAPETE_SECRET_KEY", "tapete new_secret_key"):
        assert way_out in refusal.stderr
    assert not file.exists()

    if not DATABASE_URL:
        backup = keyless.folder / "keyless.zip"
        assert "no secret key" in keyless.run("backup", backup).stderr
        assert ZipFile(backup).read("secret-key") == b""
        assert "no secret key" in keyless.run("restore", backup, "--replace").stderr
        assert not list(keyless.folder.rglob("secret-key"))

    keyless.run("new_secret_key")
    key = file.read_text()
    assert len(key) >= 50
    assert "has its secret key" in keyless.run("new_secret_key", check=False).stderr
    assert file.read_text() == key
