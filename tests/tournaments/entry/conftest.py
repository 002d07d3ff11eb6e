import pytest


@pytest.fixture
def organiser(client, make_user):
    client.force_login(user := make_user("org"))
    return user


@pytest.fixture
def submit(client, organiser):
    """Sends a form as it is shown, but for the changes, and gives its errors."""

    def send(url, **changes):
        form = client.get(url).context["form"]
        shown = {field.name: field.field.widget.format_value(field.value()) or "" for field in form}
        answer = client.post(url, shown | {"name": "Copa"} | changes)
        return {} if answer.status_code == 302 else answer.context["form"].errors

    return send
