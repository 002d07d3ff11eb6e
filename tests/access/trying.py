"""Makes a row's request as someone, judges the answer, and undoes what it did."""

import json
from dataclasses import dataclass
from http.cookies import SimpleCookie
from io import BytesIO
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from django.core import mail
from django.core.cache import cache
from django.test import Client
from django.utils.http import url_has_allowed_host_and_scheme

from tests.access.watching import watching
from tests.undoing import undone

CSRF_TOKEN = "t" * 32
#: Every request names it as its referrer, and every form as the page to go to next. None is sent there.
ELSEWHERE = "https://elsewhere.invalid/"


@dataclass(frozen=True)
class Answer:
    status: int
    text: str
    location: str
    changed: set[str]

    def __str__(self):
        return f"{self.status} {self.location} changed {sorted(self.changed)}"


class Trier:
    """Gathers `faults`, and fails with them all on leaving a `with`."""

    def __init__(self, world):
        self.world = world
        self.client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        self.faults = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.faults:
            pytest.fail("\n".join(self.faults), pytrace=False)

    def must_work(self, row, role, **how):
        answer = self.ask(row, role, **how)
        if not self._worked(row, answer, how.get("ids")):
            self.fault(row, role, f"did not work: {answer}")
        elif not row.changes and answer.changed - {row.may_touch}:
            self.fault(row, role, f"should only read: {answer}")

    def must_be_refused(self, row, role, *, but_for=(), **how):
        answer = self.ask(row, role, **how)
        # A refused form may be shown again, with the reason.
        shown = not (row.changes or row.refusal == 200) and (
            200 <= answer.status < 300 or self._worked(row, answer, how.get("ids"))
        )
        if shown or answer.changed - {row.may_touch, *but_for}:
            self.fault(row, role, f"was not refused: {answer}")
        return answer

    def ask(self, row, role, *, ids=None, headers=None):
        ids = ids or self.world.ids
        url = row.url.format_map(ids)
        self.client.cookies = SimpleCookie({"csrftoken": CSRF_TOKEN})
        if role in self.world.sessions:
            self.client.cookies["sessionid"] = self.world.sessions[role]
        if role == "player" and url.startswith("/notifications/device/"):
            self.client.cookies["push_device"] = self.world.device.cookie
        if headers is None:
            headers = {"X-CSRFToken": CSRF_TOKEN}
        if role == "program":
            headers = {"Authorization": f"Bearer {self.world.token}", **headers}
        cache.clear()  # the rate limits
        with undone():
            if row.after:
                self.client.get(row.after.format_map(ids))
            body = self._body(row, ids)
            mail.outbox.clear()
            with watching() as changed:
                response = self.client.generic(
                    row.method, url, *body, headers={"Referer": ELSEWHERE, **headers}
                )
                text = text_of(response)
        if mail.outbox:
            changed.add("Outbox")
        answer = Answer(response.status_code, text, response.get("Location", ""), changed)
        self._check_any_answer(row, role, url, answer)
        return answer

    def fault(self, row, role, what):
        self.faults.append(f"{row} as {role}: {what}")

    def _body(self, row, ids):
        if row.method in ("GET", "HEAD"):
            return ()
        given = row.data(self.world) if callable(row.data) else row.data
        if row.url.startswith("/api/"):
            return json.dumps(given), "application/json"
        data = {name: str(value).format_map(ids) for name, value in given.items()}
        return urlencode({"next": ELSEWHERE, **data}), "application/x-www-form-urlencoded"

    def _worked(self, row, answer, ids):
        ids = ids or self.world.ids
        if row.changes:
            return answer.status < 400 and answer.changed >= set(row.changes.split())
        if row.leads_to:
            return answer.location.startswith(row.leads_to.format_map(ids))
        return answer.status == row.status and row.shows.format_map(ids) in answer.text

    def _check_any_answer(self, row, role, url, answer):
        if answer.status >= 500 and answer.status != row.status:
            self.fault(row, role, f"failed: {answer}")
        if answer.location and not url_has_allowed_host_and_scheme(answer.location, "testserver"):
            self.fault(row, role, f"leads off the site: {answer}")
        told = answer.text + answer.location
        for secret in self.world.secrets:
            if secret.is_kept_from(role, url + row.after) and secret.text in told:
                self.fault(row, role, f"shows {secret.what}")


def text_of(response):
    if response.streaming:
        return response.getvalue().decode()
    if response.get("Content-Type") == "application/zip":
        with ZipFile(BytesIO(response.content)) as archive:
            return "".join(archive.read(name).decode() for name in archive.namelist())
    if response.get("Content-Type") == "image/png":
        return ""
    return response.text.replace("&quot;", '"')
