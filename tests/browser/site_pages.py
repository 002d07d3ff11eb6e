"""The pages on the way to a table."""

from django.test import Client

from tests.conftest import PASSWORD


def log_in(context, user, url):
    """By a cookie, which saves each test two page loads."""
    client = Client()
    client.force_login(user)
    context.add_cookies(
        [{"name": name, "value": kept.value, "url": url} for name, kept in client.cookies.items()]
    )


def register(page, name):
    page.goto("/")
    page.get_by_role("navigation").get_by_role("link", name="Register").click()
    page.locator("[name=username]").fill(name)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.locator("[name=password2]").press("Enter")
    page.get_by_role("link", name="History").wait_for()


def open_ranked_table(page, title):
    """From the lobby, with the site's defaults. Gives the link to share."""
    page.get_by_role("region", name=title, exact=True).get_by_role("link", name="Ranked table").click()
    page.get_by_role("button", name="Open the table").click()
    return page.get_by_label("Invite someone").input_value()
