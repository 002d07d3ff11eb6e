import pytest

from config.server.backups import folder
from tests.access.table.admin import BACKUP


@pytest.fixture(autouse=True)
def _a_backup_to_ask_for(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (folder.path() / BACKUP).write_text("all that the site knows")
