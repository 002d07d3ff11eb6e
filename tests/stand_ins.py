"""A real SMTP server and a stand-in push service, on loopback. Each keeps what it gets."""

import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from accounts.notifications.delivery import push_keys
from accounts.notifications.delivery.models import Device
from tests.running_site import free_port


class Holding:
    """Between `hold` and `release` it hangs, and then drops what it was holding, as if it had never come."""

    def __init__(self):
        self.held = 0
        self._open = threading.Event()
        self._open.set()

    def hold(self):
        self._open.clear()

    def release(self):
        self._open.set()

    def _drops(self):
        if self._open.is_set():
            return False
        self.held += 1
        self._open.wait()
        return True


class MailServer(Holding):
    def __init__(self):
        super().__init__()
        self.mails = []
        #: Replies to give before it accepts mail again, such as "451 Try later".
        self.answers = []
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self.release()
        self._controller.stop()

    def to(self, user):
        return [mail for mail in self.mails if mail["To"] == user.email]

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if await server.loop.run_in_executor(None, self._drops):
            return "451 Dropped"
        if self.answers:
            return self.answers.pop(0)
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@dataclass
class Push:
    #: Decrypted.
    data: dict
    headers: Message
    claims: dict


@dataclass
class Subscriber:
    """What a browser keeps of a subscription, and what has come for it."""

    endpoint: str
    site_key: str
    key: ec.EllipticCurvePrivateKey = field(default_factory=lambda: ec.generate_private_key(ec.SECP256R1()))
    secret: bytes = field(default_factory=lambda: os.urandom(16))
    pushes: list[Push] = field(default_factory=list)
    #: Statuses with their headers, to give before it accepts pushes again.
    answers: list[tuple[int, dict]] = field(default_factory=list)

    @property
    def public_key(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def form(self):
        """As a page sends it to the site."""
        return {"endpoint": self.endpoint, "p256dh": encode(self.public_key), "auth": encode(self.secret)}

    def decrypt(self, body):
        """By RFC 8291, with none of the code that encrypted it."""
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), point(sender))
        info = b"WebPush: info\0" + self.public_key + sender
        material = HKDF(SHA256(), 32, self.secret, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2"))


class PushService(Holding):
    """A site sends to it only if it has PUSH_TO_LOOPBACK. A malformed push fails the test."""

    def __init__(self):
        super().__init__()
        self.requests = 0
        self._subscribers, self._faults = {}, []
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                service.requests += 1
                if service._drops():
                    return
                status, headers = service._take(self.path, self.headers, body)
                self.send_response(status)
                for name, value in ({"Content-Length": "0"} | headers).items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *line):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.release()
        self._server.shutdown()
        self._server.server_close()
        assert not self._faults

    def device_of(self, user):
        """A new subscription, stored as if the user had turned push on."""
        subscriber = self.subscribe()
        own = {"cookie": os.urandom(16).hex(), "login": user.get_session_auth_hash()}
        Device.objects.create(user=user, **own, **subscriber.form)
        return subscriber

    def subscribe(self):
        path = f"/push/{len(self._subscribers)}"
        self._subscribers[path] = Subscriber(self.url + path, push_keys.public_key())
        return self._subscribers[path]

    def _take(self, path, headers, body):
        try:
            subscriber = self._subscribers[path]
            assert len(body) <= 4096
            assert headers["Content-Encoding"] == "aes128gcm"
            assert headers["TTL"].isdecimal()
            assert headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
            assert re.fullmatch(r"[\w-]{0,32}", headers.get("Topic", ""), re.ASCII)
            claims = self._verify(headers["Authorization"], subscriber.site_key)
            push = Push(subscriber.decrypt(body), headers, claims)
        except Exception as fault:
            self._faults.append(fault)
            return 400, {}
        if subscriber.answers:
            return subscriber.answers.pop(0)
        subscriber.pushes.append(push)
        return 201, {}

    def _verify(self, authorization, site_key):
        """By RFC 8292."""
        signed, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+), ?k=(.+)", authorization).groups()
        assert key == site_key
        halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        point(decode(key)).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        assert header["alg"] == "ES256"
        assert claims["aud"] == self.url
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert claims["sub"].startswith(("mailto:", "https:"))
        return claims


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def encode(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(text + "==")
