from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.callers import user_of
from accounts.decorators import post_only
from common.refusals import showing_refusals
from config.server.backups import folder
from config.server.dashboard import activity, condition, duties, mail_trial

#: Whoever has it sees how the site is doing and what it lacks, and may try the mail.
HOSTING = "site.change_sitesettings"


class AdminSite(admin.AdminSite):
    index_template = "admin/dashboard/index.html"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [path("try-mail/", post_only(self.admin_view(try_mail)), name="try_mail"), *super().get_urls()]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        user, by_month = user_of(request), request.GET.get("by") == "month"
        today = timezone.localdate(timezone=timezone.get_default_timezone())
        charts = activity.charts(user, today=today, by_month=by_month)
        context = {
            "title": _("Dashboard"),
            "queues": list(duties.queues(user)),
            "by_month": by_month,
            "charts": charts,
            "figures": list(zip(*(chart.bars for chart in charts), strict=True)),
        }
        if user.has_perm(HOSTING):
            backups = folder.status()
            context |= {
                "is_host": True,
                "health": condition.health(),
                "disk": condition.disk(backups),
                "backup": condition.backup(backups),
                "to_do": list(duties.to_do(user)),
            }
        return super().index(request, context)


@permission_required(HOSTING, raise_exception=True)
def try_mail(request: HttpRequest) -> HttpResponse:
    with showing_refusals(request):
        messages.success(request, mail_trial.try_mail(user_of(request)))
    return redirect("admin:index")
