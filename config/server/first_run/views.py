from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required, permission_required
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import mail
from accounts.forms.auth import NewAccountForm
from accounts.models import NAME_TAKEN, User
from config.server.first_run import link
from config.server.first_run.steps import STEPS, StepForm

_KEY = "first_run_key"
#: With the admin's account, which is the first.
_STEP_COUNT = 1 + len(STEPS)


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def admin(request: HttpRequest) -> HttpResponse:
    if "key" in request.GET:
        # Out of the address before a page is drawn, or it would be the Referer of all that the page loads.
        if link.is_valid(request.GET["key"]):
            request.session.cycle_key()
            request.session[_KEY] = request.GET["key"]
        return redirect("first_run:admin")
    if not link.is_valid(key := request.session.get(_KEY, "")):
        return _closed(request)
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = User(username=form.cleaned_data["username"], pending_email=form.pending_email)
        user.set_password(form.cleaned_data["password1"])
        try:
            link.make_admin(key, user)
        except link.SpentError:
            return _closed(request)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            del request.session[_KEY]
            login(request, user)
            if user.pending_email and mail.has_mail_server():
                mail.send_link(request, user)
            return redirect("first_run:step", next(iter(STEPS)))
    return render(request, "first_run/admin.html", {"form": form, "number": 1, "count": _STEP_COUNT})


def _closed(request: HttpRequest) -> HttpResponse:
    if request.user.is_superuser:  # they have gone back, or opened the link again
        return redirect("first_run:step", next(iter(STEPS)))
    context = {"has_admin": link.has_admin(), "hours": link.HOURS_VALID}
    return render(request, "first_run/closed.html", context, status=403 if request.method == "POST" else 200)


@never_cache
@login_required
@permission_required("site.change_sitesettings", raise_exception=True)
@require_http_methods(["GET", "HEAD", "POST"])
def step(request: HttpRequest, name: str) -> HttpResponse:
    if name not in STEPS:
        raise Http404
    place = list(STEPS).index(name)
    following = next(iter(list(STEPS)[place + 1 :]), None)
    onward = redirect("first_run:step", following) if following else redirect("admin:index")
    sent = {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}
    form = StepForm(STEPS[name], **sent)
    if form.is_valid():
        form.save()
        if not following:
            messages.success(request, _("Your site is ready. You look after it from this page."))
        return onward
    context = {"step": STEPS[name], "form": form, "number": place + 2, "count": _STEP_COUNT}
    return render(request, "first_run/step.html", context | {"onward": onward.url, "is_last": not following})
