from typing import Self

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from common.refusals import Refusal
from tournaments.entry import names
from tournaments.entry.imports.mapping import Role
from tournaments.entry.imports.previews import Preview
from tournaments.entry.imports.reading import read_file, read_text
from tournaments.entry.imports.sheet import MAX_BYTES, MAX_CELL, MEGABYTE, BadList, Grid, SheetRow, tidy


class ListForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the list"),
        help_text=_("From a chat or a sheet, as it is. Or one entrant a line, and a pair as “Ana / Luis”."),
        required=False,
        strip=False,  # a leading tab is an empty cell, and an empty line counts as a row
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=format_lazy(
            _("Excel, LibreOffice, CSV or text, up to {size} MB."), size=MAX_BYTES // MEGABYTE
        ),
        required=False,
        allow_empty_file=True,
    )

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """The page's script sends pasted text as a file, since the site keeps other fields short."""
        if request.method != "POST":
            return cls(label_suffix="")
        data = request.POST.copy()
        if pasted := request.FILES.get("text"):
            data["text"] = pasted.read(MAX_BYTES + 1).decode(errors="replace")
        return cls(data, request.FILES, label_suffix="")

    def read(self) -> Grid:
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if text.strip() and file:
            raise BadList(str(_("There is both a pasted list and a file. Use one at a time.")))
        return read_file(file) if file else read_text(text)


def apply_change(preview: Preview, data: QueryDict) -> None:
    """Each of the preview's forms sends one change, which does no more if it comes twice."""
    if "columns" in data:
        sent = {column: data.get(f"role-{column}") for column in range(len(preview.mapping.roles))}
        roles = {column: Role(role) for column, role in sent.items() if role in Role.values}
        preview.set_roles(roles, two_rows=data.get("rows") == "2")
    elif "drop" in data:
        preview.drop(_row(preview, data.get("drop")))
    elif "bring_back" in data:
        preview.bring_back(_row(preview, data.get("bring_back")))
    elif "edit" in data:
        typed = {column: data.get(f"cell-{column}") for column in preview.used_columns()}
        cells = {column: tidy(text) for column, text in typed.items() if text is not None}
        for text in cells.values():
            names.check_length(text, MAX_CELL)
        preview.edit(_row(preview, data.get("edit")), cells)


def _row(preview: Preview, number: str | None) -> SheetRow:
    for row in preview.grid:
        if str(row.number) == number:
            return row
    raise Refusal("not_found", str(_("The list has no such row.")))
