"""The permission to list a tournament publicly, as one box on a user's page in the admin."""

from typing import Any

from django import forms
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Permission
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.site.current import current_site
from accounts.site.models import SiteSettings


def may_list(user: User) -> bool:
    return not _is_restricted() or user.has_perm("site.list_tournament")


def _is_restricted() -> bool:
    return current_site().listing == SiteSettings.Listing.PERMITTED


class _Form(UserChangeForm):  # type: ignore[type-arg]
    may_list = forms.BooleanField(label=_("May list tournaments publicly"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if _is_restricted():
            self.initial["may_list"] = self.instance.user_permissions.contains(_permission())


class ListingUserAdmin(auth_admin.UserAdmin[User]):
    form = _Form

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        first, *rest = super().get_fieldsets(request, obj)
        own = [(_("Tournaments"), {"fields": ["may_list"]})] if self._offers_listing(request, obj) else []
        return [first, *own, *rest]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "may_list" in form.changed_data and self._offers_listing(request, form.instance):
            own = form.instance.user_permissions
            (own.add if form.cleaned_data["may_list"] else own.remove)(_permission())

    def _offers_listing(self, request: HttpRequest, user: User | None) -> bool:
        decides = _is_restricted() and request.user.has_perm("site.change_sitesettings")
        return decides and user is not None and self.has_change_permission(request, user)


def _permission() -> Permission:
    return Permission.objects.get(content_type__app_label="site", codename="list_tournament")
