import re
import unicodedata
from typing import Any

from django import forms
from django.db import transaction
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts.site import logo
from accounts.site.current import current_site
from accounts.site.models import SiteSettings

#: Control characters but the line break, and those that are unseen or turn the text around.
_UNPRINTED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


class TextField(forms.CharField):
    """As it may have been pasted. A browser counts a line break as one character, and sends two."""

    def to_python(self, value: Any) -> str:
        lines = unicodedata.normalize("NFC", value or "").splitlines()
        tidy = (" ".join(_UNPRINTED.sub(" ", line).split()) for line in lines)
        return ("\n" if isinstance(self.widget, forms.Textarea) else " ").join(tidy).strip()


class LogoInput(forms.FileInput):
    """Its value is the new file, False to remove the logo, or None to leave it."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        context = {
            "name": name,
            "input": super().render(name, value, attrs, renderer),
            "club": current_site(),
            "most_bytes": logo.MAX_BYTES,
            "too_large": logo.too_large(),
        }
        return render_to_string("site/logo_input.html", context)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return files.get(name) or (False if data.get(f"{name}-clear") else None)


class ClubForm(forms.ModelForm[SiteSettings]):
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        # Given these, an iPhone turns its own photographs into JPEG.
        widget=LogoInput({"accept": ",".join(f"image/{kind.lower()}" for kind in logo.FORMATS)}),
        help_text=_("PNG, JPEG, WebP or GIF, best if square. Your browser shrinks one of over 1 MB."),
    )

    class Meta:
        model = SiteSettings
        fields = ["name", "logo", "welcome", "contact"]
        field_classes = dict.fromkeys(["name", "welcome", "contact"], TextField)
        widgets = {"welcome": forms.Textarea({"rows": 4})}

    def clean_logo(self) -> dict[str, bytes] | None:
        upload = self.cleaned_data["logo"]
        if upload is None:
            return None
        return logo.images_from(upload) if upload else {}

    @transaction.atomic
    def save(self, commit: bool = True) -> SiteSettings:
        if (images := self.cleaned_data.get("logo")) is not None:
            logo.replace(self.instance, images)
        return super().save(commit)
