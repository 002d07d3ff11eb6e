"""What waits for staff, and what the host has yet to set up."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.admission.models import Application, InvitationLink
from accounts.mail import has_mail_server
from accounts.models import Report, User
from accounts.site.current import stored_site
from accounts.site.models import DEFAULT_NAME, SiteSettings


@dataclass(frozen=True, slots=True)
class Queue:
    title: str
    count: int
    url: str


@dataclass(frozen=True, slots=True)
class Task:
    title: str
    note: str
    #: Empty for what no page can do.
    url: str = ""


def queues(user: User) -> Iterator[Queue]:
    """Those that this user can act on."""
    if user.has_perm("accounts.change_report"):
        waiting = Report.objects.filter(status=Report.Status.WAITING).count()
        url = f"{reverse('admin:accounts_report_changelist')}?status__exact={Report.Status.WAITING}"
        yield Queue(_("Reports to review"), waiting, url)
    if user.has_perm("admission.change_application"):
        waiting = Application.waiting().count()
        if waiting or stored_site().sign_up == SiteSettings.SignUp.APPROVAL:
            yield Queue(_("Accounts to approve"), waiting, reverse("admin:admission_application_changelist"))


def to_do(user: User) -> Iterator[Task]:
    site, form = stored_site(), reverse("admin:site_sitesettings_changelist")
    if site.name == DEFAULT_NAME:
        yield Task(_("Name the site"), _("It is still called Tapete."), f"{form}#id_name")
    if not site.logo_version:
        yield Task(_("Add a logo"), _("For the header and the installed app."), f"{form}#id_logo")
    if not site.responsible:
        yield Task(_("Name who is responsible"), _("The legal pages need it."), f"{form}#id_responsible")
    if not site.contact:
        yield Task(_("Give a contact"), _("So that players can reach you."), f"{form}#id_contact")
    if _nobody_is_invited(site) and user.has_perm("admission.change_invitationlink"):
        note = _("Nobody can sign up until you make an invitation link.")
        yield Task(_("Invite your first members"), note, reverse("admin:admission_invitationlink_changelist"))
    if not has_mail_server():
        note = _(
            "Without it, nobody can reset their own password. Whoever installed the site sets EMAIL_URL."
        )
        yield Task(_("Connect a mail server"), note)
    elif not user.confirmed_email:
        note = _("So that you hear of reports, and of a backup that fails.")
        yield Task(_("Confirm your email"), note, reverse("account_email"))
    if not settings.PUBLIC_URL.startswith("https:"):
        note = _("Only if it is to be on the internet. Whoever installed the site sets TAPETE_URL.")
        yield Task(_("Give the site an https address"), note)


def _nobody_is_invited(site: SiteSettings) -> bool:
    if site.sign_up != SiteSettings.SignUp.INVITATION:
        return False
    members = User.objects.filter(is_staff=False, is_guest=False, is_sample=False)
    return not (InvitationLink.objects.exists() or members.exists())
