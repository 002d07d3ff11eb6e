"""A block keeps two people apart, whichever of them made it."""

from django.db.models import Q

from accounts.models import Block


def kept_apart(user_id: int) -> set[int]:
    """Everyone who blocks this user, or whom this user blocks."""
    blocks = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return {other for pair in blocks.values_list("blocker", "blocked") for other in pair} - {user_id}
