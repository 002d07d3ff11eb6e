"""The `tapete` command: Django's own command line, with our settings."""

import logging
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.umask(0o077)  # what the site writes holds sessions and hidden cards, whatever folder it goes to
    try:
        # Django would put the error off, and then bury it in a traceback.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    logging.captureWarnings(True)  # so that they too come in the log's format
    execute_from_command_line()
