from typing import Self

from django import forms
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.entry.imports.entrants import EntrantList, entrants_of
from tournaments.entry.imports.guessing import guess
from tournaments.entry.imports.reading import read_file, read_text
from tournaments.entry.imports.sheet import MAX_BYTES, MEGABYTE, BadList


class ListForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the list"),
        help_text=_(
            "One entrant a line, and a pair as “Ana / Luis”. Or copy a sheet's cells with their header."
        ),
        required=False,
        strip=False,  # a leading tab is an empty cell, and an empty line counts as a row
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=format_lazy(_("CSV, text or Excel (.xlsx), up to {size} MB."), size=MAX_BYTES // MEGABYTE),
        required=False,
        allow_empty_file=True,
    )
    #: The value of the button that confirms a preview.
    token = forms.SlugField(required=False, max_length=16)

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """The page's script sends pasted text as a file, since the site keeps other fields short."""
        if request.method != "POST":
            return cls(label_suffix="")
        data = request.POST.copy()
        if pasted := request.FILES.get("text"):
            data["text"] = pasted.read(MAX_BYTES + 1).decode(errors="replace")
        return cls(data, request.FILES, label_suffix="")

    def read(self, *, pairs: bool) -> EntrantList:
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if text.strip() and file:
            raise BadList(str(_("There is both a pasted list and a file. Use one at a time.")))
        grid = read_file(file) if file else read_text(text)
        guessed = guess(grid, pairs=pairs)
        found = entrants_of(grid, guessed.mapping, pairs=pairs)
        if remarks := [*guessed.doubts, *found.problems, *found.doubts]:
            raise BadList(str(remarks[0]))
        return found
