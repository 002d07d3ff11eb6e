"""The admin's page of backups. One holds every secret of the site, so a download takes the password again."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.defaultfilters import filesizeformat
from django.urls import path, reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.callers import user_of
from accounts.forms.account import PasswordGuardedForm
from config.server.backups import automatic, folder

#: A phone may ask for a download twice, and never with the form. So the password opens its address a while.
SECONDS_TO_DOWNLOAD = 5 * 60
SECONDS_BETWEEN_LOOKS = 2
BLOCK_BYTES = 256 * 1024

View = Callable[..., HttpResponseBase]


class DownloadForm(PasswordGuardedForm):
    backup = forms.ChoiceField(
        label=_("Backup"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That backup is no longer kept. Choose another.")},
    )
    field_order = ["backup", "password"]

    def offer(self, backups: list[folder.Saved]) -> None:
        self.fields["backup"].choices = [(each.name, _label(each)) for each in backups]  # type: ignore[attr-defined]
        self.initial = {"backup": backups[0].name if backups else None}


def _label(backup: folder.Saved) -> str:
    made_at = date_format(timezone.localtime(backup.made_at), "DATETIME_FORMAT")
    return f"{made_at} · {filesizeformat(backup.size)}"


def for_superusers(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not user_of(request).is_superuser:
            raise PermissionDenied
        return view(request, **arguments)

    return admin.site.admin_view(guarded)


@for_superusers
def backups(request: HttpRequest) -> HttpResponse:
    status, under_way = folder.status(), automatic.is_asked_for()
    form = DownloadForm(request, user_of(request))
    form.offer(status.backups)
    if form.is_valid():
        name = form.cleaned_data["backup"]
        request.session["backup"] = {"name": name, "until": time.time() + SECONDS_TO_DOWNLOAD}
        # By way of a fresh page, or this one would stay on the screen with the password in it.
        request.session["backup_to_send"] = name
        messages.success(request, gettext("Your download is starting."))
        return redirect("backups")
    context = {"status": status, "form": form, "under_way": under_way, "days": settings.BACKUP_DAYS}
    response = render(
        request, "backups/list.html", admin.site.each_context(request) | context | {"title": _("Backups")}
    )
    if chosen := request.session.pop("backup_to_send", None):
        response["Refresh"] = f"0; url={reverse('download_backup', args=[chosen])}"
    elif under_way:
        response["Refresh"] = SECONDS_BETWEEN_LOOKS
    return response


@for_superusers
def back_up_now(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        automatic.ask()
    return redirect("backups")


@for_superusers
@require_safe
def download(request: HttpRequest, name: str) -> HttpResponseBase:
    allowed = request.session.get("backup", {})
    backup = next((each for each in folder.saved() if each.name == name), None)
    if not (backup and allowed.get("name") == name and time.time() < allowed["until"]):
        messages.warning(request, gettext("To download a backup, choose it and give your password."))
        return redirect("backups")
    # With an encoding named, it is not compressed again, and keeps its length: so a cut-off download shows.
    response = FileResponse(
        backup.path.open("rb"), as_attachment=True, headers={"Content-Encoding": "identity"}
    )
    response.block_size = BLOCK_BYTES
    return response


urlpatterns = [
    path("", backups, name="backups"),
    path("new/", back_up_now, name="back_up_now"),
    path("files/<str:name>", download, name="download_backup"),
]
