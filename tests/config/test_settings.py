"""What the variables make of the settings, and how a bad one is refused."""

import os
import runpy
import secrets
from functools import partial
from urllib.parse import quote

import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection

from config.server.requirements import need_database, need_redis
from tests.processes import run
from tests.running_site import DATABASE_URL, MANAGE, ROOT, free_port


def settings_from(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(ROOT / "config/settings.py")


@pytest.fixture
def https(monkeypatch, settings):
    variables = {"TAPETE_URL": "https://cards.example.org", "TAPETE_SECRET_KEY": secrets.token_hex(32)}
    for name, value in settings_from(monkeypatch, **variables).items():
        if name.startswith(("SECRET_", "SECURE_", "SESSION_", "CSRF_", "SILENCED_", "ALLOWED_", "DEBUG")):
            setattr(settings, name, value)


def test_the_deployment_check_is_clean_with_an_https_address(https, monkeypatch):
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE")  # only the tests set it
    call_command("check", deploy=True, fail_level="DEBUG")


def test_the_deployment_check_objects_to_plain_http():
    with pytest.raises(CommandError, match="SESSION_COOKIE_SECURE"):
        call_command("check", deploy=True, fail_level="WARNING")


def test_plain_http_is_sent_to_https_except_for_a_probe(https, client, db):
    assert (
        client.get("/rules/?a=1", headers={"host": "localhost"}).url == "https://cards.example.org/rules/?a=1"
    )
    page = client.get("/accounts/login/", headers={"host": "cards.example.org", "x-forwarded-proto": "https"})
    assert page["Strict-Transport-Security"] == "max-age=31536000"
    assert page.cookies["csrftoken"]["secure"]


@pytest.mark.parametrize(
    ("variable", "value", "fault"),
    [
        ("DATABASE_URL", "mysql://ana:sesame@db/tapete", "starts with none of postgres"),
        ("DATABASE_URL", "tapete.sqlite3", "starts with none of postgres"),
        ("DATABASE_URL", "postgres://ana:sesame@db", "names no database"),
        ("DATABASE_URL", "postgres://ana:sesame@db:x/tapete", "port"),
        ("REDIS_URL", "localhost:6379", "starts with none of redis"),
        ("REDIS_URL", "redis://:sesame@cache/tapete", "not a number"),
        ("REDIS_URL", "redis://:sesame@cache:99999", "port"),
        ("EMAIL_URL", "imap://ana:sesame@mail", "starts with none of smtp"),
        ("EMAIL_URL", "smtp+tls://ana:sesame@", "names no host"),
        ("TAPETE_URL", "cards.example.org", "starts with none of http"),
        ("TAPETE_URL", "https://example.org/cards", "no path"),
        ("TAPETE_TIME_ZONE", "Europe/Madriz", "Madriz"),
        ("TAPETE_LOG_FORMAT", "xml", "plain or json"),
    ],
)
def test_a_bad_variable_is_named_without_its_password(monkeypatch, variable, value, fault):
    with pytest.raises(ImproperlyConfigured, match=f"^{variable} .*{fault}") as refusal:
        settings_from(monkeypatch, **{variable: value})
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "host"),
    [("postgres:///tapete", ""), ("postgresql://ana:a%2Fb@one:5432,two:5433/tapete", "one,two")],
)
def test_a_database_may_be_on_a_local_socket_or_several_hosts(monkeypatch, url, host):
    database = settings_from(monkeypatch, DATABASE_URL=url)["DATABASES"]["default"]
    assert (database["HOST"], database["NAME"]) == (host, "tapete")


@pytest.mark.parametrize("password", ["$a/b#c?d", "12/p@ss:w[o]rd", "a+b ñ%"])
@pytest.mark.parametrize("written", [str, partial(quote, safe="")], ids=["pasted", "escaped"])
def test_a_password_may_have_any_character(monkeypatch, password, written):
    found = settings_from(
        monkeypatch,
        DATABASE_URL=f"postgres://ana:{written(password)}@db:5432/tapete?application_name=a@b",
        EMAIL_URL=f"smtp+tls://ana@club.example:{written(password)}@mail:587",
        REDIS_URL=f"redis://:{written(password)}@cache/0",
    )
    database = found["DATABASES"]["default"]
    assert (database["PASSWORD"], database["HOST"], database["NAME"]) == (password, "db", "tapete")
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("ana@club.example", password)
    assert redis.connection.parse_url(found["REDIS_URL"])["password"] == password


def test_a_value_may_start_with_a_dollar(monkeypatch):
    found = settings_from(monkeypatch, TAPETE_SECRET_KEY="$HOME", TAPETE_MAIL_FROM="$ <a@club.example>")
    assert (found["SECRET_KEY"], found["DEFAULT_FROM_EMAIL"]) == ("$HOME", "$ <a@club.example>")


@pytest.mark.parametrize(
    ("url", "encryption"),
    [
        ("smtps://mail", ["SSL"]),
        ("smtps://mail:465", ["SSL"]),
        ("smtps://mail:587", ["TLS"]),
        ("smtp+ssl://mail:2465", ["SSL"]),
        ("smtp+tls://mail:465", ["SSL"]),
        ("smtp+tls://mail:2525", ["TLS"]),
        ("smtp://mail:465", ["SSL"]),
        ("smtp://mail:25", []),
    ],
)
def test_mail_is_encrypted_as_its_port_expects(monkeypatch, url, encryption):
    found = settings_from(monkeypatch, EMAIL_URL=url)
    assert [kind for kind in ("SSL", "TLS") if found.get(f"EMAIL_USE_{kind}")] == encryption


@pytest.mark.skipif(bool(DATABASE_URL), reason="PostgreSQL syncs for itself")
def test_sqlite_syncs_all_the_way_to_the_disk(db):
    with connection.cursor() as cursor:
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [
            2,
            1,
        ]


def test_the_command_refuses_a_bad_variable_in_one_line():
    done = run([*MANAGE, "migrate"], env={**os.environ, "REDIS_URL": "6379"}, check=False)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert line.startswith("REDIS_URL must look like")


def test_an_absent_redis_is_named(settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    with pytest.raises(CommandError, match=r"REDIS_URL.*refused"):
        need_redis()


@pytest.mark.skipif(not DATABASE_URL, reason="SQLite has no password")
def test_a_wrong_database_password_is_named(db, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "PASSWORD", "wrong")
    with pytest.raises(CommandError, match=r"DATABASE_URL.*password authentication failed"):
        need_database()
