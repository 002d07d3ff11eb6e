"""The settings that belong to accounts, which config.settings takes in whole."""

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.auth.LoginForm",
    "signup": "accounts.forms.auth.SignupForm",
    "change_password": "accounts.forms.auth.ChangePasswordForm",
    "set_password": "accounts.forms.auth.SetPasswordForm",
    "reset_password": "accounts.forms.auth.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.auth.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True

# accounts/mail.py does this, and allauth learns of an address only once it is confirmed.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Tapete] "

ACCOUNT_RATE_LIMITS = {
    # common/ratelimit.py counts these for each address.
    **dict.fromkeys(["signup", "login", "reset_password_from_key"], ""),
    # The adapter's keys: a name on one network, and a name alone.
    "login_failed": "10/5m/key",
    "login_failed_anywhere": "200/10m/key",
    "confirm_email": "10/h/user,3/5m/key",
    "reset_password": "3/5m/key",
    "change_password": "5/m/user",
    "confirm_password": "10/5m/user",
    "export": "5/h/user",
    "tournament_invitation": "20/10m/user",
    "hint": "20/m/user",
    "review": "10/h/user,60/h/ip",
    "import": "20/m/user",
    "table_report": "600/10m/ip,20/10m/key",
}
