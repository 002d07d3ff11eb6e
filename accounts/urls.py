"""Our own pages, and those of allauth that the site uses, under allauth's paths and names."""

from allauth.account import views as allauth
from django.urls import path, re_path

from accounts.admission import signing_up
from accounts.decorators import account_required, limited, open_to_guests
from accounts.rates import LOGINS, RESETS, SIGNUPS
from accounts.views import account, auth

urlpatterns = [
    path("", account.home, name="account_home"),
    path("preferences/", account.preferences, name="account_preferences"),
    path("name/", account.display_name, name="account_display_name"),
    path("email/", account.email, name="account_email"),
    path("email/send/", account.send_confirmation, name="account_send_confirmation"),
    path("email/confirm/<str:key>/", account.confirm_email, name="account_confirm_email"),
    path("tokens/", account.tokens, name="account_tokens"),
    path("tokens/<int:token_id>/revoke/", account.revoke_token, name="account_revoke_token"),
    path("bot/", account.bot, name="account_bot"),
    path("blocks/", account.blocks, name="account_blocks"),
    path("blocks/<int:block_id>/remove/", account.unblock, name="account_unblock"),
    path("decisions/", account.decisions, name="account_decisions"),
    path("export/", account.export, name="account_export"),
    path("delete/", account.delete, name="account_delete"),
    path("signup/", limited(SIGNUPS, open_to_guests(auth.SignupView.as_view())), name="account_signup"),
    path("application/", open_to_guests(signing_up.answer), name="account_application"),
    path("login/", limited(LOGINS, open_to_guests(allauth.login)), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", account_required(allauth.password_change), name="account_change_password"),
    path("password/set/", account_required(allauth.password_set), name="account_set_password"),
    path(
        "password/reset/",
        limited(RESETS, auth.needs_mail(auth.PasswordResetView.as_view())),
        name="account_reset_password",
    ),
    path(
        "password/reset/done/",
        auth.needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        limited(RESETS, allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]
