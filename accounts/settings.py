"""The settings that belong to accounts, which config.settings takes in whole."""

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "accounts.sessions"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"

# Lets a user have the site push to any port of this machine, so it is only for a stand-in push service.
PUSH_TO_LOOPBACK = False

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

# What allauth limits inside its own views.
ACCOUNT_RATE_LIMITS = {
    # accounts/rates.py counts these for each network.
    **dict.fromkeys(["signup", "login", "reset_password_from_key"], ""),
    "login_failed": "10/5m/key",  # the adapter's key is a name on one network
    "reset_password": "3/5m/key",
    "change_password": "5/m/user",
}
