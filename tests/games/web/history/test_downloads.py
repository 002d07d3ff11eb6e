import csv
from datetime import UTC, datetime

import pytest
from django.core.management import call_command

from games.matches.models import Match
from games.web.history import paging, sheets
from games.web.history.views import DOWNLOADS
from tests.tables import play_out, start_match


def parts(answer):
    return list(answer.streaming_content)


@pytest.mark.parametrize("path", ["/history/records.jsonl", "/history/matches.csv"])
def test_a_download_needs_a_login(client, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_all_my_records_come_one_at_a_time_and_verify(
    client, ana, luis, resigned_by, make_user, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    play_out(start_match([ana], "mentiroso", bots=["casual"]))
    resigned_by(luis, [ana, luis], private=True)
    resigned_by(luis, [ana, luis])
    resigned_by(luis, [make_user(), luis])
    start_match([ana, luis])  # still secret
    lines = parts(client.get("/history/records.jsonl"))
    assert [line.count(b"\n") for line in lines] == [1, 1, 1]
    (file := tmp_path / "all.jsonl").write_bytes(b"".join(lines))
    call_command("verify", file)
    assert "3" in capsys.readouterr().out
    assert len(parts(client.get("/history/records.jsonl", {"game": "mentiroso"}))) == 1


@pytest.mark.parametrize(
    ("language", "delimiter", "title", "won"),
    [("es", ";", "Fecha", "Victoria"), ("en", ",", "Date", "Victory")],
)
def test_the_sheet_suits_the_language(client, ana, make_user, resigned_by, language, delimiter, title, won):
    rival = make_user("-Ñu")
    match = resigned_by(rival, [ana, rival], ranked=True)
    Match.objects.update(finished_at=datetime(2025, 7, 1, 22, 30, tzinfo=UTC))
    text = b"".join(parts(client.get("/history/matches.csv", headers={"accept-language": language}))).decode()
    assert text[0] == "\ufeff"
    titles, row = csv.reader(text[1:].splitlines(), delimiter=delimiter)
    change = ana.rating_changes.get()
    assert (titles[0], len(titles), row[0]) == (title, len(row), "2025-07-02 00:30:00")
    assert row[4:-2] == [won, "1", "0", "0", "", "'-Ñu", str(change.shown_after), str(change.gain)]
    assert row[-2:] == [f"http://testserver/matches/{match.id}/replay/", ""]


def test_text_stays_text_and_numbers_stay_numbers():
    risky = ["=1+1", "+a", "-a", "@a", " =a", "\ta", "\r=a", "007", "1-2", "1e5", "Julio-88", "3mar", "TRUE"]
    plain = ["ana", "Julio", "e", "7deoros", "Guest-1234", 'a "b", c;\n=d', ""]
    [row] = csv.reader(sheets.lines([[*risky, *plain, -5, 1.5, None]]).splitlines(keepends=True))
    assert row == [*(f"'{text}" for text in risky), *plain, "-5", "1.5", ""]


def test_downloads_are_limited_for_each_user(client, ana, luis):
    codes = [client.get("/history/matches.csv").status_code for _ in range(DOWNLOADS.limit + 1)]
    assert codes == [200] * DOWNLOADS.limit + [429]
    client.force_login(luis)
    assert client.get("/history/matches.csv").status_code == 200
