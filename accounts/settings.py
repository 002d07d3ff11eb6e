"""The settings that belong to accounts, which config.settings takes in whole."""

AUTH_USER_MODEL = "accounts.User"
