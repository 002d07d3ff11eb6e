"""The queue of reports, for staff."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Case, Count, Q, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.callers import user_of
from accounts.models import Report, User
from accounts.moderation import acts
from accounts.moderation.players import set_suspended
from accounts.moderation_admin.case import report_page
from accounts.names import fold
from common.refusals import showing_refusals


class ReportAdmin(admin.ModelAdmin[Report]):
    actions = ["uphold", "uphold_and_suspend", "dismiss"]
    list_display = ["reported", "status", "reason", "times_upheld", "reporter", "created_at"]
    list_filter = ["status", "reason"]
    list_select_related = ["reported", "reporter"]
    search_fields = ["reported__folded_name", "reporter__folded_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        upheld = Count("reported__reports", filter=Q(reported__reports__status=Report.Status.UPHELD))
        reports = super().get_queryset(request).annotate(upheld=upheld)
        # A moderator neither judges a report about themselves nor learns who sent it.
        return reports if request.user.is_superuser else reports.exclude(reported=user_of(request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Report]) -> None:
        for report in queryset:
            self.delete_model(request, report)

    def delete_model(self, request: HttpRequest, obj: Report) -> None:
        acts.settle(obj, Report.Status.DISMISSED)  # so that nobody is still called to it
        obj.delete()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Report], search_term: str
    ) -> tuple[QuerySet[Report], bool]:
        return super().get_search_results(request, queryset, fold(search_term))

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """Whoever has waited longest comes first, and what is settled after them, newest first."""
        waiting_since = Case(When(status=Report.Status.WAITING, then="created_at"))
        return [waiting_since.asc(nulls_last=True), "-created_at"]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        may = self.has_change_permission if request.method == "POST" else self.has_view_or_change_permission
        if not may(request):
            raise PermissionDenied
        if (report := self.get_object(request, object_id)) is None:
            raise Http404
        if (status := request.POST.get("status")) not in Report.Status.values:
            return report_page(request, report)
        self._settle(request, [report], Report.Status(status))
        return redirect(
            request.path if status == Report.Status.WAITING else "admin:accounts_report_changelist"
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_suspend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["accounts.change_report", "accounts.change_user"])

    @admin.display(description=_("times upheld"), ordering="upheld")
    def times_upheld(self, report: Any) -> int:
        return int(report.upheld)

    @admin.action(description=_("Uphold the selected reports"), permissions=["change"])
    def uphold(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, list(reports), Report.Status.UPHELD)

    @admin.action(description=_("Dismiss the selected reports"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, list(reports), Report.Status.DISMISSED)

    @admin.action(description=_("Uphold, and suspend the accounts (except staff)"), permissions=["suspend"])
    def uphold_and_suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        chosen = list(reports)  # The list may show only those that wait, which these will cease to be.
        for report in chosen:
            if user := User.objects.filter(pk=report.reported_id, is_active=True, is_staff=False).first():
                with showing_refusals(request):
                    set_suspended(user, True, staff=user_of(request), report=report)
        self._settle(request, chosen, Report.Status.UPHELD)

    def _settle(self, request: HttpRequest, reports: list[Report], status: Report.Status) -> None:
        for report in reports:
            acts.settle(report, status)
            self.log_change(request, report, str(status.label))
        if status == Report.Status.WAITING:
            return
        text = ngettext("%(count)s report was settled.", "%(count)s reports were settled.", len(reports))
        self.message_user(request, text % {"count": len(reports)})
