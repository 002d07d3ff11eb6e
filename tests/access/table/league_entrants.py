"""The player is an entrant of `{own_league}`. A personal link lets anybody act for their rival."""

from tests.access.rows import ACCOUNTS, EVERYONE, NOBODY, ORGANISERS, PLAYER, get, post

LEAGUE, LINK = "/tournaments/{own_league}/", "/tournaments/personal/{link_key}/"
REPORT, PROPOSAL = {"verdict": "first"}, {"at": "{tomorrow}"}


def pages(home, who):
    match = home + "{own_match}/"
    return [
        *(get(page, who, shows="Matchday") for page in (home, match, match + "result/")),
        get(match + "time/", who, shows="Propose a time"),
        post(match, who, {"act": "decline_time"}, changes="Arrangement"),
        post(match + "result/", who, REPORT, changes="ResultReport"),
        post(match + "time/", who, PROPOSAL, changes="Arrangement"),
        get(home + "{match_of_others}/", NOBODY, refusal=302),
        post(home + "{match_of_others}/result/", NOBODY, REPORT, refusal=302),
        post(home + "{match_of_others}/time/", NOBODY, PROPOSAL, refusal=302),
    ]


ROWS = [
    *pages(LEAGUE + "matches/", PLAYER),
    *pages(LINK, EVERYONE),
    get(LINK + "claim/", EVERYONE, shows="Claim this place"),
    post(LINK + "claim/", ACCOUNTS - PLAYER, {"member": "{unclaimed}"}, changes="Member LogEntry"),
    *(get(LEAGUE + page, EVERYONE) for page in ("", "rounds/", "log/", "entrants/", "export/")),
    get(LEAGUE + "entrants/{linked}/calendar.ics", EVERYONE, shows="BEGIN:VEVENT"),
    get(LEAGUE + "desk/links/", ORGANISERS, shows="{link_key}"),
    post(LEAGUE + "desk/links/", ORGANISERS, changes="PersonalLink"),
    post(LEAGUE + "desk/links/", ORGANISERS, {"revoke": "{link}"}, changes="PersonalLink"),
]
