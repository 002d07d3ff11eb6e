"""Names that staff have taken away, which organisers can't use again."""

import hashlib
from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from accounts.names import fold
from common.refusals import Refusal


def mark_of(name: str) -> str:
    """The same whatever the case, accents, spaces and punctuation. It does not spell the name."""
    letters = "".join(filter(str.isalnum, fold(name))) or name
    return hashlib.sha256(letters.encode()).hexdigest()[:16]


class BarsNames(models.Model):
    # A `mark_of` for each act of staff that stands.
    barred_names = models.JSONField(default=list, editable=False)

    class Meta:
        abstract = True

    def bars(self, name: str) -> bool:
        return bool(name and self.barred_names) and mark_of(name) in self.barred_names

    def check_not_barred(self, *names: str) -> None:
        if name := next(filter(self.bars, names), None):
            message = _("The site's staff took the name “%(name)s” away. Choose another.")
            raise Refusal("barred", message % {"name": name})


def check_not_barred_among(own: models.QuerySet[Any], name: str) -> None:
    """For an organiser's new event or season. A name that staff left on another of theirs is free."""
    for each in own.exclude(barred_names=[]):
        if each.bars(name) and not own.filter(name=name).exists():
            each.check_not_barred(name)
