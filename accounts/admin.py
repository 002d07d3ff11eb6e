from collections.abc import Callable
from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts import (
    report_admin,  # noqa: F401 (it registers itself)
    suspension,
)
from accounts.models import Token, User
from accounts.names import fold

# The admin's own login page has no limit on attempts, so it hands over to the site's, and serves nobody.
admin.site.login = secure_admin_login(lambda request: redirect("admin:index"))  # type: ignore[method-assign]


class TokenInline(admin.TabularInline[Token, User]):
    """Staff can revoke a token. They can't make one, since its text would never be seen."""

    model = Token
    readonly_fields = ["name", "created_at"]
    max_num = 0


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "date_joined", "last_login", "is_active", "is_staff", "is_bot"]
    list_filter = [*auth_admin.UserAdmin.list_filter, "is_bot"]
    fieldsets = [*(auth_admin.UserAdmin.fieldsets or ()), (_("Programs"), {"fields": ["is_bot"]})]
    search_fields = ["folded_name", "email"]
    inlines = [TokenInline]
    actions = ["suspend", "restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """A deleted account has nothing to show, and must not be brought back."""
        return super().get_queryset(request).filter(is_deleted=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, fold(search_term))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Or whoever may suspend players could give themselves every other power."""
        return [] if request.user.is_superuser else ["is_staff", "is_superuser", "groups", "user_permissions"]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return self._may_touch(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return self._may_touch(request, obj) and super().has_delete_permission(request, obj)

    def _may_touch(self, request: HttpRequest, user: User | None) -> bool:
        """Setting someone's password or email is as good as having their powers."""
        return request.user.is_superuser or not (user and (user.is_staff or user.is_superuser))

    def get_inlines(self, request: HttpRequest, obj: User | None) -> Any:
        return self.inlines if obj else []

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            # allauth keeps its own copy, through which the old address could still reset the password.
            EmailAddress.objects.filter(user=obj).delete()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "is_active" in form.changed_data and not form.instance.is_active:
            suspension.suspend(form.instance)

    @admin.action(description=_("Suspend the selected accounts (except staff)"), permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._apply(request, suspension.suspend, users.filter(is_active=True, is_staff=False))
        self.message_user(request, _("Accounts suspended: %(count)s.") % {"count": count})

    @admin.action(description=_("Restore the selected accounts"), permissions=["change"])
    def restore(self, request: HttpRequest, users: QuerySet[User]) -> None:
        allowed = users if request.user.is_superuser else users.filter(is_staff=False)
        count = self._apply(request, suspension.restore, allowed.filter(is_active=False))
        self.message_user(request, _("Accounts restored: %(count)s.") % {"count": count})

    def _apply(self, request: HttpRequest, change: Callable[[User], None], users: QuerySet[User]) -> int:
        for user in users:
            change(user)
            self.log_change(request, user, [{"changed": {"fields": ["is_active"]}}])
        return len(users)
