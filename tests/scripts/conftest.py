import shutil
import sys
from pathlib import Path

import pytest

from tests import processes

ROOT = Path(__file__).resolve().parents[2]


class Project:
    """A folder with a copy of the scripts, which take it for the checkout."""

    def __init__(self, root):
        self.root = root
        shutil.copytree(ROOT / "scripts", root / "scripts")

    def write(self, name, text):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
        return file

    def python(self, *arguments):
        command = [sys.executable, *arguments]
        return processes.run(command, cwd=self.root, check=False)

    def translations(self, *arguments):
        return self.python("scripts/translations", *arguments)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "a checkout")
