from collections.abc import Iterable
from typing import Any

from allauth.account import admin as allauth_admin
from allauth.account.adapter import get_adapter
from allauth.account.decorators import secure_admin_login
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import mail
from accounts.admission.listing import ListingUserAdmin
from accounts.callers import user_of
from accounts.models import Act, Report, Token, User
from accounts.moderation.players import set_suspended
from accounts.moderation_admin.log import ActAdmin
from accounts.moderation_admin.reports import ReportAdmin
from accounts.names import NAME_LENGTH, fold, skeleton
from accounts.personal_data import delete_account
from common.refusals import showing_refusals

# The admin's own login page has no limit on attempts, so it hands over to the site's, and serves nobody.
admin.site.login = secure_admin_login(lambda request: redirect("admin:index"))  # type: ignore[method-assign]
# A user's address is on their own page. This is allauth's copy of it, under a second "Accounts".
admin.site.unregister(allauth_admin.EmailAddress)
admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    def get_readonly_fields(self, request: HttpRequest, obj: Group | None = None) -> list[str]:
        """Or whoever may change groups could give their own every power."""
        return [] if request.user.is_superuser else ["permissions"]


class SetPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        """It is a reset, like one by a link."""
        self.user.tokens.all().delete()
        return super().save(commit)


class TokenInline(admin.TabularInline[Token, User]):
    """Staff can revoke a token. They can't make one, since its text would never be seen."""

    model = Token
    readonly_fields = ["name", "created_at"]
    max_num = 0


@admin.register(User)
class UserAdmin(ListingUserAdmin):
    list_display = [
        "username",
        "display_name",
        "email",
        "date_joined",
        "last_login",
        "is_active",
        "is_staff",
        "is_bot",
    ]
    list_filter = [*auth_admin.UserAdmin.list_filter, "is_bot"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "email_confirmed", "pending_email"]}),
        (_("Personal info"), {"fields": ["first_name", "last_name"]}),
        *(auth_admin.UserAdmin.fieldsets or ())[2:],
        (_("Programs"), {"fields": ["is_bot"]}),
    ]
    search_fields = ["folded_name", "email", "pending_email"]
    change_form_template = "moderation/user_form.html"
    change_password_form = SetPasswordForm
    inlines = [TokenInline]
    actions = ["make_reset_links", "suspend", "restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """A deleted account must not be brought back, and an applicant is let in on another page."""
        return super().get_queryset(request).filter(is_deleted=False, application=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, repeats = super().get_search_results(request, queryset, fold(search_term))
        return found | queryset.filter(display_skeleton__contains=skeleton(search_term)), repeats

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Or whoever may suspend players could give themselves every other power."""
        powers = (
            [] if request.user.is_superuser else ["is_staff", "is_superuser", "groups", "user_permissions"]
        )
        # Another's name is changed under Moderate, where it is logged and they are told.
        name = ["username"] if obj and obj != request.user else []
        return [*name, "email_confirmed", "pending_email", *powers]

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        name_rule = _("Use up to %(most)s letters, digits, dots, hyphens or underscores, with no spaces.")
        kwargs["help_texts"] = {
            "username": (
                _("To change it, choose Moderate. The player is told, and you can undo it.")
                if "username" in self.get_readonly_fields(request, obj)
                else name_rule % {"most": NAME_LENGTH}
            ),
            "email": _("A new address waits until the user confirms it, under Account."),
        }
        return super().get_form(request, obj, change=change, **kwargs)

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
        if "email" in form.changed_data:
            # The old one goes at once, since staff may be taking it from a thief.
            obj.email, obj.email_confirmed = "", False
            mail.change_email(obj, form.cleaned_data["email"])
        if "is_active" in form.changed_data:
            obj.is_active = not obj.is_active  # `save_related` changes it, as a logged act
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Nothing cascades and nothing is protected, because a deleted account leaves a nameless row."""
        spared = {str(user) for user in objs if not self._may_touch(request, user)}
        return [str(user) for user in objs], {self.opts.verbose_name_plural: len(objs)}, spared, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[User]) -> None:
        for user in queryset:
            delete_account(user)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "is_active" in form.changed_data:
            self._set_suspended(request, [form.instance], not form.cleaned_data["is_active"])

    @admin.action(description=_("Make a link to reset the password"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        able = users.filter(is_active=True, is_guest=False, is_sample=False)
        links = {user: _reset_link(user) for user in able if self._may_touch(request, user)}
        if left_out := ", ".join(str(user) for user in users if user not in links):
            why = _(
                "No link for %(names)s. Guests, sample players and suspended accounts can't log in, "
                "and only a superuser can make one for staff."
            )
            self.message_user(request, why % {"names": left_out}, messages.WARNING)
        if not links:
            return None
        for user in links:
            self.log_change(request, user, "Made a link to reset the password.")
        title = _("Link to reset the password")
        context = {**self.admin_site.each_context(request), "title": title, "links": links.items()}
        return render(request, "account/admin_reset_links.html", context)

    @admin.action(description=_("Suspend the selected accounts (except staff)"), permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._set_suspended(request, users.filter(is_active=True, is_staff=False), True)
        self.message_user(request, _("Accounts suspended: %(count)s.") % {"count": count})

    @admin.action(description=_("Restore the selected accounts"), permissions=["change"])
    def restore(self, request: HttpRequest, users: QuerySet[User]) -> None:
        allowed = users if request.user.is_superuser else users.filter(is_staff=False)
        count = self._set_suspended(request, allowed.filter(is_active=False), False)
        self.message_user(request, _("Accounts restored: %(count)s.") % {"count": count})

    def _set_suspended(self, request: HttpRequest, users: Iterable[User], suspended: bool) -> int:
        count = 0
        for user in users:
            with showing_refusals(request):
                set_suspended(user, suspended, staff=user_of(request))
                count += 1
        return count


def _reset_link(user: User) -> str:
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return str(get_adapter().get_reset_password_from_key_url(key))


admin.site.register(Report, ReportAdmin)
admin.site.register(Act, ActAdmin)
