import pytest
from django.test import Client
from django.views.defaults import server_error

pytestmark = pytest.mark.django_db


def test_a_wrong_address_gets_our_page(client):
    page = client.get("/nada/", headers={"accept-language": "es"})
    assert (page.status_code, "Aquí no hay nada" in page.text) == (404, True)


def test_a_stale_form_gets_our_page():
    page = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert (page.status_code, "This page had expired" in page.text) == (403, True)


def test_a_rate_limit_gets_our_page(client):
    *_, page = (client.post("/accounts/password/reset/", {"email": "a@example.org"}) for _ in range(4))
    assert (page.status_code, "Too many attempts" in page.text) == (429, True)


def test_the_500_page_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert 'href="/"' in server_error(rf.get("/")).text
