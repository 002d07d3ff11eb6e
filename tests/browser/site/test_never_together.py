"""Two people who are never on the site together finish a ranked slow match of each game."""

import re
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.notifications.delivery.models import Delivery
from games.matches.models import Match, Visit
from tests.browser.table_page import TablePage
from tests.running_site import http, wait_until

pytestmark = pytest.mark.services

#: With cuts of zeros, one hand decides each match, and that of Mentiroso takes only 15 visits.
SEEDS = {"Escoba": f"{1006:064x}", "Mentiroso": f"{21:064x}"}
MOVES = {"Escoba": TablePage.play_escoba, "Mentiroso": TablePage.play_mentiroso}


@pytest.fixture
def site(mailing_site):
    return mailing_site


class Person:
    """Has a browser of their own, with a page open only during a visit."""

    def __init__(self, user, page, phone):
        self.user, self.browser, self.phone = user, page.context, phone
        self.browser.add_init_script("crypto.getRandomValues = (zeros) => zeros")
        page.close()

    @contextmanager
    def visiting(self, address):
        assert not any(each.pages for each in self.browser.browser.contexts)
        with self.browser.new_page() as page:
            page.goto(address)
            yield page

    @contextmanager
    def following(self, words):
        """From the inbox, to wherever its one unread notification with these words leads."""
        with self.visiting("/notifications/") as page:
            page.get_by_role("link", name=re.compile(f"Unread: {words}")).click()
            yield page

    def challenge(self, rival, title):
        def fix_the_deal(route):
            """Once the table exists, and before the page has seen its commitment."""
            answer = route.fetch(max_redirects=0)
            Match.objects.filter(game=title.lower()).update(seed=SEEDS[title])
            route.fulfill(response=answer)

        with self.visiting(f"/ranked/challenge/?name={rival.user}") as page:
            for choice in (title, "By turns", "Ranked"):
                page.get_by_role("radio", name=choice).check()
            page.route("**/ranked/challenge/**", fix_the_deal, times=1)
            page.get_by_role("button", name="Send").click()
            while not self.user.seats.filter(match__game=title.lower(), ready=True).exists():
                page.wait_for_timeout(50)

    def accept(self, title):
        with self.following(f".*challenges you.*{title}") as page:
            page.get_by_role("button", name="Accept").click()
            self.play(page, title)

    def play(self, page, title):
        """For as long as the turn is theirs."""
        table = TablePage(page)
        page.locator(".own-hand").wait_for()
        while (match := match_of(title)).seat_to_move and match.seat_to_move.user == self.user:
            table.wait_for_version(match.version)
            MOVES[title](table)
            table.wait_for_version(match.version + 1)


def match_of(title):
    return Match.objects.get(game=title.lower())


def stop_gathering():
    """In place of the minutes for which mails and pushes about turns wait for others."""
    Delivery.objects.filter(claimed=False).update(due_at=timezone.now())


def test_they_reach_every_turn_from_a_notification_across_a_restart(
    site, visit, make_user, mail_server, push_service, tmp_path
):
    where_it_is_noon = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    people = {}
    for name in ("ana", "luis"):
        user = make_user(name, email=f"{name}@example.org", email_confirmed=True, time_zone=where_it_is_noon)
        people[user] = Person(user, visit(user=user), push_service.device_of(user))
    ana, luis = people.values()

    def awaited(title):
        return people[match_of(title).seat_to_move.user]

    def play_from_the_inbox(title, turns=100):
        for _ in range(turns):
            if match_of(title).is_over:
                return
            person = awaited(title)
            with person.following(f"{title} with .*: it is your turn") as page:
                person.play(page, title)

    def play_mentiroso_from(link):
        person, version = awaited("Mentiroso"), match_of("Mentiroso").version
        with person.visiting(link) as page:
            person.play(page, "Mentiroso")
        assert match_of("Mentiroso").version > version

    for title in MOVES:
        ana.challenge(luis, title)
    for title in MOVES:
        luis.accept(title)
    play_from_the_inbox("Escoba", turns=4)

    # Or the dead process would leave word, for most of a minute, that the last page was still in sight.
    wait_until(lambda: not Visit.objects.exists())
    site.stop()
    site.start()

    stop_gathering()
    play_from_the_inbox("Escoba", turns=8)
    reader = awaited("Mentiroso").user
    [link] = wait_until(
        lambda: re.findall(
            r"Mentiroso with \w+: it is your turn.\s+(\S+)",
            "".join(mail.get_content() for mail in mail_server.to(reader)),
        )
    )
    play_mentiroso_from(link)

    phone = awaited("Mentiroso").phone
    phone.pushes.clear()
    play_from_the_inbox("Escoba", turns=4)
    stop_gathering()
    play_from_the_inbox("Escoba")
    [push] = wait_until(lambda: [each.data for each in phone.pushes if "Mentiroso" in each.data["text"]])
    assert push["text"].endswith("it is your turn.")
    play_mentiroso_from(push["link"])
    play_from_the_inbox("Mentiroso")

    for title in MOVES:
        match = match_of(title)
        assert (match.ranked, match.pace, match.result["reason"]) == (True, "slow", "target")
        assert match.position.hand_number == 1
        assert not match.moves.filter(auto=True).exists()
        [absent] = [person for person in people.values() if person.user != last_to_move(match)]
        with absent.following(f"{title} with .*(you won|did not win)") as page:
            change = TablePage(page).result.get_by_role("row", name=absent.user.username)
            before, after, _ = map(int, re.findall(r"\d+", change.locator(".rating-change").inner_text()))
        assert after > before if match.seat_of(absent.user.pk).place == 1 else after < before

        record = tmp_path / f"{title}.json"
        record.write_bytes(http.get(f"{site.url}/api/v1/matches/{match.id}/record").content)
        call_command("verify", record)


def last_to_move(match):
    return match.chairs[match.moves.filter(forced=False).latest("version").seat].user
