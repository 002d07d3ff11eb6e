"""The key with which the site signs its pushes (RFC 8292), and those of a subscription (RFC 8291)."""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts.notifications.delivery.models import PushKey

_CURVE = ec.SECP256R1()


def private_key() -> ec.EllipticCurvePrivateKey:
    """Of two processes that make the first one at once, both get the one that was stored."""
    stored, _ = PushKey.objects.get_or_create(pk=1, defaults={"secret": _new_secret})
    return ec.derive_private_key(int(stored.secret, 16), _CURVE)


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def are_a_browsers(p256dh: str, auth: str) -> bool:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def _new_secret() -> str:
    return f"{ec.generate_private_key(_CURVE).private_numbers().private_value:x}"
