import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx


def test_one_name_sent_twice_at_once_makes_one_account_and_no_error(site):
    form = {"username": uuid.uuid4().hex[:12], "password1": "sota de copas", "password2": "sota de copas"}

    def register(_):
        with httpx.Client(base_url=site.url, timeout=30, trust_env=False) as browser:
            token = browser.get("/accounts/signup/").cookies["csrftoken"]
            return browser.post("/accounts/signup/", data={**form, "csrfmiddlewaretoken": token})

    with ThreadPoolExecutor(2) as pool:
        refused, welcomed = sorted(pool.map(register, range(2)), key=lambda answer: answer.status_code)
    assert welcomed.status_code == 302
    assert "That name is taken" in refused.text
