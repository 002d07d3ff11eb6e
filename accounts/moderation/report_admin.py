"""The queue of reports, for staff."""

from typing import Any

from django.contrib import admin
from django.db.models import Case, Count, Q, QuerySet, When
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Report, User
from accounts.moderation.suspension import suspend
from accounts.names import fold


class ReportAdmin(admin.ModelAdmin[Report]):
    actions = ["uphold", "uphold_and_suspend", "dismiss"]
    list_display = ["reported", "reason", "status", "times_upheld", "reporter", "created_at"]
    list_filter = ["status", "reason"]
    list_select_related = ["reported", "reporter"]
    search_fields = ["reported__folded_name", "reporter__folded_name"]
    readonly_fields = ["reported", "reason", "note", "transcript", "link", "reporter", "created_at"]
    fields = [*readonly_fields, "status"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        upheld = Count("reported__reports", filter=Q(reported__reports__status=Report.Status.UPHELD))
        return super().get_queryset(request).annotate(upheld=upheld)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Report], search_term: str
    ) -> tuple[QuerySet[Report], bool]:
        return super().get_search_results(request, queryset, fold(search_term))

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """Whoever has waited longest comes first, and what is settled after them, newest first."""
        waiting_since = Case(When(status=Report.Status.WAITING, then="created_at"))
        return [waiting_since.asc(nulls_last=True), "-created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_suspend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["accounts.change_report", "accounts.change_user"])

    @admin.display(description=_("times upheld"), ordering="upheld")
    def times_upheld(self, report: Any) -> int:
        return int(report.upheld)

    @admin.display(description=_("what was said"))
    def transcript(self, report: Report) -> str:
        return linebreaksbr(report.evidence, autoescape=True) or str(_("Nothing was said."))

    @admin.display(description=_("page"))
    def link(self, report: Report) -> str:
        return format_html('<a href="{0}">{0}</a>', report.page) if report.page else "-"

    @admin.action(description=_("Uphold the selected reports"), permissions=["change"])
    def uphold(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, reports, Report.Status.UPHELD)

    @admin.action(description=_("Dismiss the selected reports"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, reports, Report.Status.DISMISSED)

    @admin.action(description=_("Uphold, and suspend the accounts (except staff)"), permissions=["suspend"])
    def uphold_and_suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reported = {report.reported_id for report in reports}
        for user in User.objects.filter(pk__in=reported, is_active=True, is_staff=False):
            suspend(user)
            self.admin_site.get_model_admin(User).log_change(
                request, user, [{"changed": {"fields": ["is_active"]}}]
            )
        self.uphold(request, reports)

    def _settle(self, request: HttpRequest, reports: QuerySet[Report], status: Report.Status) -> None:
        for report in reports:
            report.status = status
            report.save(update_fields=["status"])
            self.log_change(request, report, str(status.label))
        text = ngettext("%(count)s report was settled.", "%(count)s reports were settled.", len(reports))
        self.message_user(request, text % {"count": len(reports)})
