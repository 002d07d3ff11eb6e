from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_TEXT = 20_000


class Page(models.TextChoices):
    PRIVACY = "privacy", _("Privacy and cookies")
    TERMS = "terms", _("Terms of use")


class LegalText(models.Model):
    """The host's own wording of a page in one language. With no row, the page has the default text."""

    page = models.CharField(max_length=10, choices=Page)
    language = models.CharField(max_length=10)
    text = models.TextField(max_length=MAX_TEXT)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = _("legal page")
        verbose_name_plural = _("legal pages")
        default_permissions = ["change"]
        constraints = [models.UniqueConstraint(name="one_text_a_language", fields=["page", "language"])]

    def __str__(self) -> str:
        return f"{self.get_page_display()} ({self.language})"
