"""The inbox, and the page on which a user chooses what is pushed and mailed."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.callers import user_of
from accounts.decorators import post_only
from accounts.mail import has_mail_server
from accounts.notifications.choices import Choices, choose
from accounts.notifications.delivery.night import BEDTIME, MORNING
from accounts.notifications.feeds import INBOX
from accounts.notifications.inbox import mark_read
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Channel
from accounts.preferences import zone_for


@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    page = request.GET.get("page", "")
    return render(request, "notifications/inbox.html", {"page": page if INBOX.takes((page,)) else 1})


@require_GET
@never_cache
@login_required
def open_one(request: HttpRequest) -> HttpResponse:
    """Where `Notification.link` leads."""
    if (about := request.GET.get("about", "")).isprintable():
        mark_read(user_of(request).notifications.filter(about=about))
    to = request.GET.get("to", "")
    is_ours = re.fullmatch("/[!-~]{0,300}", to) and url_has_allowed_host_and_scheme(to, allowed_hosts=None)
    return HttpResponseRedirect(to) if is_ours else redirect("notifications:inbox")


@post_only
@login_required
def read_all(request: HttpRequest) -> HttpResponse:
    rows = user_of(request).notifications.all()
    if re.fullmatch("[0-9]{1,18}", newest := request.POST.get("newest", "")):
        rows = rows.filter(pk__lte=int(newest))
    mark_read(rows)
    return redirect("notifications:inbox")


@login_required
def choices(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    now = Choices([user.pk])
    # By module, so that the kinds of one subject stay together whatever was imported first.
    kinds = sorted(KINDS.values(), key=lambda kind: kind.word.__module__)
    kinds = [
        kind for kind in kinds if not kind.permission or (user.is_staff and user.has_perm(kind.permission))
    ]
    if request.method == "POST":
        # The form names its columns, since a box that it lacked looks like one that was unticked.
        shown = [channel for channel in Channel.values if channel in request.POST.getlist("channel")]
        ticked = {
            (kind.name, channel): kind.name in request.POST.getlist(channel)
            for kind in kinds
            for channel in shown
        }
        choose(user, {box: wanted for box, wanted in ticked.items() if wanted != now.wants(user.pk, *box)})
        messages.success(request, _("Your choices are saved."))
        return redirect("notifications:choices")
    channels = [Channel.PUSH, *([Channel.MAIL] if has_mail_server() and not user.is_guest else [])]
    context = {
        "channels": channels,
        "rows": [
            (kind, [(each, now.wants(user.pk, kind.name, each)) for each in channels]) for kind in kinds
        ],
        "has_mail_server": has_mail_server(),
        "night": {"start": BEDTIME, "end": MORNING, "zone": zone_for(user, request).replace("_", " ")},
    }
    return render(request, "notifications/choices.html", context)
