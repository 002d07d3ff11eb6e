"""Which staff are told of something."""

from accounts.models import User


def staff_with(permission: str) -> list[int]:
    """The ids of those who can open the admin with this permission, such as "accounts.change_report"."""
    able = User.objects.with_perm(permission, backend="django.contrib.auth.backends.ModelBackend")
    return list(able.filter(is_staff=True).values_list("pk", flat=True))
