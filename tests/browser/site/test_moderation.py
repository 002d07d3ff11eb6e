"""A moderator on a phone acts on a report, while the table stays open."""

from django.contrib.auth.models import Permission
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.clients import Program


def test_a_line_is_hidden_and_its_author_silenced_and_both_are_undone(site, arrange, sit, visit, make_user):
    moderator = make_user(is_staff=True)
    moderator.user_permissions.set(Permission.objects.filter(codename__in=["change_report", "change_user"]))
    match, (ana, luis) = arrange("escoba")
    table = sit(match, ana).page
    lines = table.locator(".chat-line")
    with Program(site, luis).connect(match.pk) as rude, Program(site, ana).connect(match.pk) as upset:
        for text in ("hola", "<b>tramposa</b>"):
            rude.send(type="say", text=text)
            rude.next_of_type("chat_line")
        upset.send(type="report", user=luis.pk, reason="abuse", note="Me insulta")
        upset.next_of_type("chat_reported")
        expect(lines).to_have_count(2)

        page = visit("/notifications/", user=moderator, locale="es")
        page.get_by_text("Hay una denuncia pendiente").first.tap()
        page.get_by_role("group", name="<b>tramposa</b>").get_by_label("Ocultar el mensaje").check()
        page.get_by_label("Silenciar en el chat").select_option(label="Un día")
        page.get_by_label("Motivo").fill("Sin insultos")
        check_page(page)
        page.get_by_role("button", name="Aplicar y avisar").dblclick()
        expect(page.locator(".act")).to_have_count(2)
        expect(lines).to_have_text([f"{luis} hola"])
        rude.send(type="say", phrase="hello")
        assert "Sin insultos" in rude.next_of_type("error")["message"]
        check_page(visit("/accounts/decisions/", user=luis, locale="es"))

        page.goto("/admin/accounts/act/")
        check_page(page)
        for left in (1, 0):
            page.get_by_role("button", name="Deshacer").first.press("Enter")
            expect(page.get_by_role("button", name="Deshacer")).to_have_count(left)
        expect(lines).to_have_count(2)
        rude.send(type="say", phrase="hello")
        expect(lines).to_have_count(3)

    link = f"[href='/admin/accounts/act/on/chat/match.{match.pk}/']"
    page.goto(match.get_absolute_url())
    assert (page.locator(link).count(), table.locator(link).count()) == (1, 0)
