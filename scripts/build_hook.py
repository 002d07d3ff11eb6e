"""Compiles the translations while a wheel is built, so that nobody needs GNU gettext."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # Hatchling loads this file by its path, so the modules beside it can't be imported.
        runpy.run_path(str(root / "scripts/i18n/catalogues.py"))["compile_all"](root)
