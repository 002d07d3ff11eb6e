from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.site.current import stored_site
from accounts.site.forms import ClubForm
from accounts.site.models import SiteSettings


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin[SiteSettings]):
    form = ClubForm
    fieldsets = [
        (_("The club"), {"fields": ["name", "logo", "welcome", "contact"]}),
        (_("Who gets in"), {"fields": ["sign_up", "guests", "members_only", "listing"]}),
        (_("Legal pages"), {"fields": ["responsible"]}),
    ]
    radio_fields = {"sign_up": admin.VERTICAL, "listing": admin.VERTICAL}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SiteSettings | None = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> SiteSettings:
        return stored_site()

    def response_change(self, request: HttpRequest, obj: SiteSettings) -> HttpResponse:
        self.message_user(request, _("The settings are saved."), messages.SUCCESS)
        return redirect("admin:site_sitesettings_changelist")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is only one, so its form stands in place of the list."""
        page = {"title": capfirst(self.opts.verbose_name), "subtitle": None, "show_save_and_continue": False}
        return self.change_view(request, "1", extra_context=page)
