"""Editing each legal page in each language, and going back to its default text."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.legal.default_texts import default_text
from config.legal.models import MAX_TEXT, LegalText, Page

LANGUAGES = dict(settings.LANGUAGES)


class TextForm(forms.Form):
    text = forms.CharField(label=gettext_lazy("Text"), max_length=MAX_TEXT, widget=forms.Textarea)

    def __init__(self, *args: Any, language: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With `maxlength`, a browser would cut a long paste short and say nothing.
        self.fields["text"].widget.attrs = {"lang": language, "rows": 18}

    def clean_text(self) -> str:
        return "\n".join(self.cleaned_data["text"].splitlines())


@admin.register(LegalText)
class LegalTextAdmin(admin.ModelAdmin[LegalText]):
    """It lists every page and language, though only those that were edited have a row."""

    actions = None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("", view(self.list_pages), name="legal_legaltext_changelist"),
            path("<slug:page>/<slug:language>/", view(self.edit_page), name="legal_legaltext_edit"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def list_pages(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        edited = {(each.page, each.language): each for each in LegalText.objects.all()}
        rows = [
            {"page": page, "language": code, "name": name, "own": edited.get((page, code))}
            for page in Page
            for code, name in LANGUAGES.items()
        ]
        return self._render(request, "legal/admin_list.html", title=_("Legal pages"), rows=rows)

    def edit_page(self, request: HttpRequest, page: str, language: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if page not in Page.values or language not in LANGUAGES:
            raise Http404
        own = LegalText.objects.filter(page=page, language=language).first()
        default = default_text(page, language)
        sent = request.POST if request.method == "POST" else None
        form = TextForm(sent, language=language, initial={"text": own.text if own else default})
        if "reset" in request.POST or (form.is_valid() and form.cleaned_data["text"] == default):
            self._reset(request, own)
        elif form.is_valid():
            self._save(request, page, language, form.cleaned_data["text"])
        else:
            title = f"{Page(page).label} · {LANGUAGES[language]}"
            return self._render(request, "legal/admin_edit.html", title=title, form=form, own=own)
        return redirect("admin:legal_legaltext_changelist")

    @transaction.atomic
    def _save(self, request: HttpRequest, page: str, language: str, text: str) -> None:
        own, _created = LegalText.objects.update_or_create({"text": text}, page=page, language=language)
        self.log_change(request, own, [{"changed": {"fields": ["Text"]}}])
        messages.success(request, _("Your text is published. Check that the other language says the same."))

    @transaction.atomic
    def _reset(self, request: HttpRequest, own: LegalText | None) -> None:
        if own:
            row = LegalText.objects.filter(pk=own.pk)
            self.log_deletions(request, row)
            row.delete()
        messages.success(request, _("The page has the default text."))

    def _render(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return render(request, template, self.admin_site.each_context(request) | context)
