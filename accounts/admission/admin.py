"""Two pages for a phone, in place of the admin's lists and forms."""

import logging
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admission import applications
from accounts.admission.models import APPLICATION_KEPT_FOR, KEY_PATTERN, Application, InvitationLink, new_key
from accounts.decorators import View, post_only
from accounts.models import User
from common.links import is_only_for_this_machine, link_to_share
from common.refusals import showing_refusals

logger = logging.getLogger(__name__)

MAX_USES = 1000
MAX_DAYS = 365
ON_A_PAGE = 25


class OnePageAdmin(admin.ModelAdmin[Any]):
    """A list, whose rows have `buttons`. Each is a method that takes the request and the row's key."""

    actions = None
    buttons: tuple[str, ...]

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path("", self._guarded(self.changelist_view), name=f"{name}_changelist"),
            *(
                path(
                    f"<int:pk>/{each}/", post_only(self._guarded(getattr(self, each))), name=f"{name}_{each}"
                )
                for each in self.buttons
            ),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def _guarded(self, view: View) -> View:
        def guarded(request: HttpRequest, **arguments: int) -> HttpResponse:
            if not self.has_change_permission(request):
                raise PermissionDenied
            return view(request, **arguments)

        return self.admin_site.admin_view(guarded)

    def page(
        self, request: HttpRequest, template: str, rows: QuerySet[Any], **context: object
    ) -> HttpResponse:
        context |= self.admin_site.each_context(request)
        context["title"] = capfirst(self.opts.verbose_name_plural)
        context["page"] = Paginator(rows, ON_A_PAGE).get_page(request.GET.get("page"))
        return render(request, template, context)


class InvitationForm(forms.Form):
    # Chosen when the form is drawn, so that sending it twice makes one link.
    key = forms.RegexField(f"^{KEY_PATTERN}$", max_length=32, initial=new_key, widget=forms.HiddenInput)
    note = forms.CharField(label=_("Who it is for (optional)"), max_length=80, required=False)
    max_uses = forms.IntegerField(label=_("How many people"), min_value=1, max_value=MAX_USES, initial=1)
    days = forms.IntegerField(label=_("For how many days"), min_value=1, max_value=MAX_DAYS, initial=7)

    def save(self) -> tuple[InvitationLink, bool]:
        terms = dict(self.cleaned_data)
        terms["expires_at"] = timezone.now() + timedelta(days=terms.pop("days"))
        return InvitationLink.objects.get_or_create(key=terms.pop("key"), defaults=terms)


@admin.register(InvitationLink)
class InvitationLinkAdmin(OnePageAdmin):
    buttons = ("revoke",)

    def changelist_view(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        form = InvitationForm(request.POST if request.method == "POST" else None, label_suffix="")
        if form.is_valid():
            invitation, is_new = form.save()
            if is_new:
                self.log_addition(request, invitation, [{"added": {}}])
            messages.success(request, gettext("The link is ready. Send it to whoever you are inviting."))
            return redirect(request.path)
        address = link_to_share(request, "/").removesuffix("/")
        return self.page(
            request,
            "admission/invitations.html",
            InvitationLink.objects.order_by("-pk"),
            form=form,
            address=address,
            is_local=is_only_for_this_machine(address),
        )

    def revoke(self, request: HttpRequest, pk: int) -> HttpResponse:
        invitation = InvitationLink.objects.filter(pk=pk)
        self.log_deletions(request, invitation)
        invitation.delete()
        messages.success(request, gettext("That link no longer works."))
        return redirect("admin:admission_invitationlink_changelist")


@admin.register(Application)
class ApplicationAdmin(OnePageAdmin):
    buttons = ("approve", "refuse")

    def changelist_view(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        rows = Application.objects.select_related("user").order_by("refused", "pk")
        return self.page(request, "admission/applications.html", rows, days=APPLICATION_KEPT_FOR.days)

    def approve(self, request: HttpRequest, pk: int) -> HttpResponse:
        with showing_refusals(request):
            member = applications.approve(pk)
            self.log_change(request, member, "Approved the request to join.")
            self._tell(request, member, gettext("%(name)s can now log in."))
        return redirect("admin:admission_application_changelist")

    def refuse(self, request: HttpRequest, pk: int) -> HttpResponse:
        with showing_refusals(request):
            applicant = applications.refuse(pk)
            self.log_change(request, Application(pk=pk), "Refused the request to join.")
            self._tell(request, applicant, gettext("You have refused %(name)s."))
        return redirect("admin:admission_application_changelist")

    def _tell(self, request: HttpRequest, user: User, done: str) -> None:
        level, how = messages.SUCCESS, gettext("They will see it when they come back.")
        try:
            if applications.mail_the_answer(user):
                how = gettext("We have told them by email.")
        except OSError as error:
            logger.error("Can't send mail through EMAIL_URL: %r", error)
            level = messages.WARNING
            how = gettext("The email could not be sent. They will see it when they come back.")
        messages.add_message(request, level, f"{done % {'name': user}} {how}")
