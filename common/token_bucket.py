"""A token bucket: how many messages one socket may send."""

from dataclasses import dataclass

BURST = 40
PER_SECOND = 10


@dataclass(slots=True)
class TokenBucket:
    checked_at: float
    messages: float = BURST

    def spend(self, now: float) -> bool:
        """Take one message from the allowance, if there is one."""
        self.messages = min(self.messages + (now - self.checked_at) * PER_SECOND, BURST)
        self.checked_at = now
        if self.messages < 1:
            return False
        self.messages -= 1
        return True

    def refund(self) -> None:
        self.messages += 1
