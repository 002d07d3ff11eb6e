"""Collects the static files with each stylesheet's imports joined into it, to be fetched as one."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from servestatic.storage import CompressedStaticFilesStorage

_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


def joined(sheet: Path) -> str:
    """A relative `url()` is not rewritten, so a sheet that has one must be imported from its own folder."""
    return _IMPORT.sub(lambda found: joined(sheet.parent / found[1]), sheet.read_text(encoding="utf-8"))


class JoiningStorage(CompressedStaticFilesStorage):
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        for name in paths:
            if name.endswith(".css") and not dry_run:
                sheet = Path(self.path(name))
                sheet.write_text(joined(sheet), encoding="utf-8")
        yield from super().post_process(paths, dry_run, **options)
