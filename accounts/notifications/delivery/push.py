"""One push to one device: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292."""

import json
import time
from collections.abc import Mapping
from contextlib import closing
from datetime import timedelta
from email.utils import parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe

from accounts.badge import badge_counts
from accounts.notifications.delivery import push_keys
from accounts.notifications.delivery.failures import TryLater, Undeliverable
from accounts.notifications.delivery.models import Device
from accounts.notifications.delivery.push_services import service_of
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Notification

SECONDS_TO_ANSWER = 10
#: With the links, this stays within the 3,993 bytes that every service must take.
MAX_TEXT = 300
#: How long a service keeps a push for a device that is off, and the longest that it may have us wait.
A_DAY = timedelta(days=1)


def send(device: Device, row: Notification, text: str) -> None:
    own_row = Device.objects.filter(pk=device.pk, endpoint=device.endpoint)
    if not (device.is_logged_in and service_of(device.endpoint)):
        own_row.delete()
        return
    status, answer = _post(device, _content(row, text), _headers(device, row))
    if status in (404, 410):  # the RFC's word for an expired subscription, and that of most services
        own_row.delete()
    elif status in (400, 413):
        raise Undeliverable(f"HTTP {status}")
    elif not 200 <= status < 300:
        if wait := _asked_to_wait(answer.get("Retry-After", "")):
            own_row.update(paused_until=timezone.now() + wait)
        raise TryLater(f"HTTP {status}", wait=wait)


def _content(row: Notification, text: str) -> bytes:
    """For config/static/js/service_worker.js."""
    content = {
        "text": text if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 1]}…",
        "language": translation.get_language(),
        "about": row.about,
        "url": row.url,
        "link": row.link,
        "badge": badge_counts([row.user_id]).get(row.user_id, 0),
    }
    return json.dumps(content, ensure_ascii=False).encode()


def _headers(device: Device, row: Notification) -> dict[str, str]:
    useful_for = min(A_DAY, row.due_at - timezone.now()) if row.due_at else A_DAY
    headers = {
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(0, int(useful_for.total_seconds()))),
        "Urgency": "normal" if KINDS[row.kind].can_wait else "high",
    }
    if service_of(device.endpoint) != "apple":  # which is reported to refuse valid topics
        # A newer push replaces the one that waits. Services read this, so it differs for each device.
        headers["Topic"] = salted_hmac(device.cookie, row.about).hexdigest()[:32]
    return headers


def _post(device: Device, content: bytes, headers: dict[str, str]) -> tuple[int, Mapping[str, str]]:
    """A bare adapter follows no redirect and reads no body. A session, which pywebpush uses, does both."""
    # These take half a second and much memory, which only a process that pushes need spend.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPusher

    keys = {"p256dh": device.p256dh, "auth": device.auth}
    body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(content)["body"]
    signer = Vapid(push_keys.private_key(), conf={"no-strict": True})  # or it refuses a contact with a port
    headers |= signer.sign(_claims(device.endpoint))
    close_old_connections()  # gives PostgreSQL's back to the pool for the wait
    try:
        request = requests.Request("POST", device.endpoint, headers, data=body).prepare()
        proxies = requests.utils.get_environ_proxies(device.endpoint)
        with (
            closing(requests.adapters.HTTPAdapter()) as adapter,
            adapter.send(request, stream=True, timeout=SECONDS_TO_ANSWER, proxies=proxies) as answer,
        ):
            return answer.status_code, answer.headers
    except requests.RequestException as error:
        raise TryLater(type(error).__name__) from None  # its text has the device's address


def _claims(endpoint: str) -> dict[str, object]:
    service = urlsplit(endpoint)
    secure = settings.PUBLIC_URL.startswith("https:")
    return {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": settings.PUBLIC_URL if secure else f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}",
        "exp": int(time.time()) + 12 * 3600,  # half of what is allowed, in case either clock is wrong
    }


def _asked_to_wait(retry_after: str) -> timedelta:
    """It is a number of seconds, or a date."""
    if retry_after.isdecimal():
        seconds = float(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - time.time()
    return timedelta(seconds=min(max(seconds, 0), A_DAY.total_seconds()))
