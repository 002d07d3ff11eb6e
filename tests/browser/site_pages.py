"""The pages on the way to a table."""

from tests.conftest import PASSWORD


def log_in(page, user, *, then):
    page.goto(f"/accounts/login/?next={then}")
    page.locator("[name=login]").fill(user.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    page.wait_for_url(then)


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
