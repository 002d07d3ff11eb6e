import runpy

import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/api/v1/me", "/nada/"])
def test_every_answer_allows_only_the_sites_own_files(client, path):
    assert set(client.get(path).headers["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
    }


def test_a_public_site_names_its_socket_for_older_safaris(monkeypatch):
    monkeypatch.setenv("TAPETE_URL", "https://cartas.example.org")
    policy = runpy.run_path("config/settings.py")["CONTENT_SECURITY_POLICY"]
    assert policy["DIRECTIVES"]["connect-src"] == ["'self'", "wss://cartas.example.org"]
