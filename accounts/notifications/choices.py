"""Which kinds each user wants pushed and mailed. The inbox gets them all."""

from collections.abc import Collection, Mapping

from accounts.models import User
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Choice


class Choices:
    """Those of any number of users, read in one query."""

    def __init__(self, user_ids: Collection[int]) -> None:
        rows = Choice.objects.filter(user__in=user_ids).values_list("user", "kind", "channel", "wanted")
        self._made = {(user_id, kind, channel): wanted for user_id, kind, channel, wanted in rows}

    def wants(self, user_id: int, kind: str, channel: str) -> bool:
        return kind in KINDS and self._made.get((user_id, kind, channel), getattr(KINDS[kind], channel))


def choose(user: User, wanted: Mapping[tuple[str, str], bool]) -> None:
    """Stores the answer for each kind and channel given, and leaves the others."""
    Choice.objects.bulk_create(
        [
            Choice(user=user, kind=kind, channel=channel, wanted=answer)
            for (kind, channel), answer in sorted(wanted.items())
        ],
        update_conflicts=True,
        unique_fields=["user", "kind", "channel"],
        update_fields=["wanted"],
    )
