"""Staff hear of each new report, and people of each act that concerns them."""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Act, Report
from accounts.moderation.acts import acting, settling
from accounts.moderation.players import SUSPEND, Player
from accounts.moderation.reporting import reporting
from accounts.moderation.wording import told_of, with_terms
from accounts.notifications.inbox import clear, notify
from accounts.notifications.kinds import Facts, kind
from accounts.notifications.staff import staff_with
from common.background import enqueue

SETTLE_REPORTS = "accounts.change_report"


@kind("report", label=gettext_lazy("A new report"), gathered=True, mail=True, permission=SETTLE_REPORTS)
def _report(facts: Facts) -> str:
    return _("A report is waiting: %(reason)s.") % {"reason": Report.Reason(facts["reason"]).label}


@kind("moderation", label=gettext_lazy("A decision of the staff"), mail=True)
def _decision(facts: Facts) -> str:
    told = told_of(facts["subject"], facts["remedy"])
    if facts["undone"]:
        return _("This has been undone: “%(decision)s”") % {"decision": told}
    until = datetime.fromisoformat(facts["until"]) if facts["until"] else None
    return with_terms(told, until=until, reason=facts["reason"])


@receiver(reporting)
def tell_staff(report: Report, **signal: object) -> None:
    notify(
        set(staff_with(SETTLE_REPORTS)) - {report.reporter_id or 0, report.reported_id},
        "report",
        about=f"report:{report.pk}",
        url=reverse("admin:accounts_report_change", args=[report.pk]),
        facts={"reason": report.reason},
    )


@receiver(settling)
def stop_telling_staff(report: Report, **signal: object) -> None:
    if report.status != Report.Status.WAITING:
        clear(f"report:{report.pk}")


@receiver(acting)
def tell_those_concerned(act: Act, **signal: object) -> None:
    if (act.subject_kind, act.remedy) == (Player.kind, SUSPEND.name) and not act.undone:
        Act.objects.filter(pk=act.pk).update(mail_due=True)
        transaction.on_commit(partial(enqueue, "accounts.tasks.mail_suspensions"))
    notify(
        act.people.values_list("pk", flat=True),
        "moderation",
        # Ten lines that are hidden together make one notification.
        about=f"moderation:{act.subject_kind}:{act.remedy}",
        url=reverse("account_decisions"),
        facts={
            "subject": act.subject_kind,
            "remedy": act.remedy,
            "reason": act.reason,
            "until": act.until and act.until.isoformat(),
            "undone": act.undone,
        },
    )
