"""The committed shuffle: every deal follows from the server's seed and the players' cuts."""

import hashlib
import hmac
import re
from collections.abc import Iterable
from dataclasses import dataclass

SEED_BYTES = 32
CUT = re.compile(r"[A-Za-z0-9]{0,64}")


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


@dataclass(frozen=True, slots=True)
class Shuffle:
    seed: bytes
    cuts: tuple[str, ...]

    def first_dealer(self) -> int:
        return int.from_bytes(self._digest("dealer"), "big") % len(self.cuts)

    def deck(self, pack: Iterable[str], hand_number: int) -> tuple[str, ...]:
        """The pack in the order of one hand, top card first."""
        return tuple(sorted(pack, key=lambda card: self._digest(f"{hand_number}|{card}")))

    def _digest(self, text: str) -> bytes:
        # Not `hmac.digest`, which gives up the interpreter's lock: in a busy process, forty waits a deal.
        return hmac.new(self.seed, f"{','.join(self.cuts)}|{text}".encode(), "sha256").digest()
