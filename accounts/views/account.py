"""The pages on which people look after their own account."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache

from accounts import mail, personal_data
from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from accounts.forms import account
from accounts.mail import has_mail_server
from accounts.models import User
from accounts.moderation.blocks import MAX_BLOCKS
from accounts.moderation.wording import Entry
from accounts.preferences import language_for
from accounts.rates import EXPORTS
from accounts.tokens import MAX_TOKENS
from common.refusals import Refusal, showing_refusals


@login_required
def home(request: HttpRequest) -> HttpResponse:
    to_confirm = has_mail_server() and user_of(request).unconfirmed_email
    return render(request, "account/home.html", {"to_confirm": to_confirm})


def set_language(request: HttpRequest) -> HttpResponse:
    """The header's switch: Django's cookie, and the account too if there is one."""
    language = request.POST.get("language")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk).update(language=language)
    return i18n.set_language(request)


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    form = account.PreferencesForm(request, user := user_of(request))
    if not form.submit():
        return render(request, "account/preferences.html", {"form": form})
    response = redirect("account_home")
    # The switch's cookie would otherwise stand in for the browser's own language.
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
    user.refresh_from_db()
    translation.activate(language_for(user, request))
    messages.success(request, _("Your language and time zone are saved."))
    return response


@account_required
def display_name(request: HttpRequest) -> HttpResponse:
    form = account.DisplayNameForm(request, user := user_of(request))
    if not form.submit():
        return render(request, "account/display_name.html", {"form": form})
    messages.success(request, _("Other players now see you as %(name)s.") % {"name": user})
    return redirect("account_home")


@account_required
def email(request: HttpRequest) -> HttpResponse:
    form = account.EmailForm(request, user := user_of(request))
    if not form.submit():
        return render(request, "account/email.html", {"form": form})
    if user.unconfirmed_email and has_mail_server():
        mail.send_link(request, user)
    elif form.cleaned_data["email"]:
        messages.success(request, _("Your email is saved."))
    else:
        messages.success(request, _("Your account has no email now."))
    return redirect("account_home")


@post_only
@account_required
def send_confirmation(request: HttpRequest) -> HttpResponse:
    if user_of(request).unconfirmed_email and has_mail_server():
        mail.send_link(request, user_of(request))
    return redirect("account_home")


@login_required
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    user = user_of(request)
    if user.is_guest:
        return redirect_to_login(request.path)
    works = mail.keys.check_token(user, key)
    if not (works and request.method == "POST"):
        return render(request, "account/confirm_email.html", {"works": works})
    with showing_refusals(request):
        mail.confirm(user)
        messages.success(request, _("Your email is confirmed."))
    return redirect("account_home")


@never_cache
@account_required
def tokens(request: HttpRequest) -> HttpResponse:
    # No redirect after making one: its text would have to be stored on the way.
    form = account.TokenForm(request, user := user_of(request))
    form.submit()
    context = {"form": form, "tokens": user.tokens.order_by("-pk"), "limit": MAX_TOKENS}
    return render(request, "account/tokens.html", context)


@post_only
@account_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    user_of(request).tokens.filter(pk=token_id).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("account_tokens")


@account_required
def bot(request: HttpRequest) -> HttpResponse:
    form = account.BotForm(request, user_of(request))
    if not form.submit():
        return render(request, "account/bot.html", {"form": form})
    messages.success(request, _("This account is now marked as a bot."))
    return redirect("account_home")


@login_required
def blocks(request: HttpRequest) -> HttpResponse:
    form = account.BlockForm(request, user := user_of(request))
    if form.submit():
        messages.success(request, _("You have blocked %(name)s.") % {"name": form.cleaned_data["name"]})
        return redirect("account_blocks")
    made = user.blocks.select_related("blocked").order_by("blocked__folded_name")
    context = {"form": form, "blocks": made, "limit": MAX_BLOCKS}
    return render(request, "account/blocks.html", context)


@post_only
@login_required
def unblock(request: HttpRequest, block_id: int) -> HttpResponse:
    user_of(request).blocks.filter(pk=block_id).delete()
    messages.success(request, _("You no longer block that player."))
    return redirect("account_blocks")


@post_only
@never_cache
@login_required
def export(request: HttpRequest) -> HttpResponse:
    try:
        EXPORTS.spend(request.user.pk)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("account_home")
    headers = {"Content-Disposition": 'attachment; filename="tapete.zip"'}
    return HttpResponse(personal_data.export(user_of(request)), "application/zip", headers=headers)


@account_required
def delete(request: HttpRequest) -> HttpResponse:
    form = account.DeleteForm(request, user_of(request))
    if not form.submit():
        return render(request, "account/delete.html", {"form": form})
    auth.logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect(settings.LOGOUT_REDIRECT_URL)


@login_required
def decisions(request: HttpRequest) -> HttpResponse:
    entries = [Entry(act) for act in user_of(request).moderation_acts.order_by("-pk")[:100]]
    return render(request, "account/decisions.html", {"entries": entries})
