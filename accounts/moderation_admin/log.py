"""The moderation log, with its Undo, and the way to act with no report."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.callers import user_of
from accounts.decorators import post_only
from accounts.models import Act
from accounts.moderation import acts
from accounts.moderation.subjects import find
from accounts.moderation.wording import Entry
from accounts.moderation_admin.case import logged_acts, subject_page
from accounts.names import fold
from common.refusals import showing_refusals

MODERATING = ("accounts.change_report", "accounts.change_user")


class ActAdmin(admin.ModelAdmin[Act]):
    actions = None
    change_list_template = "moderation/log.html"
    list_per_page = 30
    search_fields = ["people__folded_name", "staff__folded_name"]

    def get_urls(self) -> list[URLPattern]:
        """An act is never added, edited or deleted by hand."""
        view = self.admin_site.admin_view
        return [
            path("", view(self.changelist_view), name="accounts_act_changelist"),
            path("<int:act_id>/undo/", post_only(view(self.undo_view)), name="accounts_act_undo"),
            path("on/<slug:kind>/<str:key>/", view(self.subject_view), name="moderate"),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Act]:
        return logged_acts()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Act], search_term: str
    ) -> tuple[QuerySet[Act], bool]:
        return super().get_search_results(request, queryset, fold(search_term))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Act | None = None) -> bool:
        return any(map(request.user.has_perm, ("accounts.view_act", *MODERATING)))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, {"title": _("Moderation log")})
        context = getattr(response, "context_data", {})
        if "cl" in context:
            context["history"] = [Entry(act) for act in context["cl"].result_list]
        return response

    def subject_view(self, request: HttpRequest, kind: str, key: str) -> HttpResponse:
        _check_moderator(request)
        if not key.isprintable() or (subject := find(kind, key)) is None:
            why = _("There is nothing there to moderate. It may have been deleted.")
            self.message_user(request, why, messages.WARNING)
            return redirect("admin:accounts_act_changelist")
        return subject_page(request, subject)

    def undo_view(self, request: HttpRequest, act_id: int) -> HttpResponse:
        _check_moderator(request)
        with showing_refusals(request):
            acts.undo(get_object_or_404(Act, pk=act_id), staff=user_of(request))
            self.message_user(request, _("It has been undone."))
        back = request.POST.get("next", "")
        is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
        return redirect(back if is_ours and back.isprintable() else "admin:accounts_act_changelist")


def _check_moderator(request: HttpRequest) -> None:
    if not any(map(request.user.has_perm, MODERATING)):
        raise PermissionDenied
