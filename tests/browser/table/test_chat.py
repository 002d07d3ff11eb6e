"""The chat on a phone, with a program at the other seat."""

import pytest
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.clients import Program

pytestmark = pytest.mark.services


def test_chatting_muting_reporting_and_blocking(site, arrange, sit):
    match, (ana, luis) = arrange("escoba")
    with Program(site, luis).connect(match.pk) as rival:
        page = sit(match, ana, locale="es").page
        sheet, lines = page.get_by_role("dialog", name="Chat"), page.locator(".chat-line")

        def press(name):
            page.get_by_role("button", name=name, exact=True).tap()

        def rival_says(**words):
            rival.send(type="say", **words)
            rival.next_of_type("chat_line")

        expect(page.get_by_role("button", name="Chat")).to_be_visible()
        # A bubble is soon gone, so the page itself notes it.
        page.evaluate(
            """() => new MutationObserver(([{addedNodes: [bubble]}]) => {
                window.firstBubble ??= [bubble.dataset.key, bubble.textContent];
            }).observe(document.getElementById("chat-bubbles"), {childList: true})"""
        )
        rival_says(phrase="good_luck")
        expect(page.locator("#chat-news")).to_have_text(f"{luis}: ¡Suerte!")
        assert page.evaluate("firstBubble") == ["1", "¡Suerte!"]
        rival_says(text="<b>hola</b>")
        press("Chat, 2 mensajes sin leer")
        expect(lines).to_contain_text(["¡Suerte!", "<b>hola</b>"])

        sheet.get_by_role("textbox", name="Mensaje").fill("igualmente")
        page.keyboard.press("Enter")
        assert rival.next_of_type("chat_line")["line"]["text"] == "igualmente"
        expect(sheet.get_by_role("textbox")).to_have_value("")
        check_page(page)
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name="Chat", exact=True)).to_be_focused()
        page.keyboard.press("Enter")
        press("¡Gracias!")
        assert rival.next_of_type("chat_line")["line"]["phrase"] == "thanks"
        expect(sheet).to_be_hidden()

        press("Chat")
        press("Personas")
        press(f"Silenciar: {luis}")
        page.reload()
        press("Chat")
        expect(lines).to_contain_text(["igualmente", "¡Gracias!"])
        expect(lines).to_have_count(2)

        press("Personas")
        press(f"Denunciar: {luis}")
        sheet.get_by_label("Insultos o acoso").check()
        press("Enviar la denuncia")
        expect(sheet).to_contain_text("revisarán tu denuncia")
        assert "<b>hola</b>" in luis.reports.get(reporter=ana, reason="abuse").evidence
        expect(sheet.get_by_role("button", name=f"Ampliar la denuncia: {luis}")).to_be_visible()
        press(f"Bloquear: {luis}")
        expect(sheet.get_by_role("button", name=f"Desbloquear: {luis}")).to_be_visible()
        assert ana.blocks.get().blocked == luis


def test_a_visitor_chats_as_a_guest_and_is_told_when_a_line_was_not_sent(arrange, sit):
    match, _ = arrange("escoba")
    table = sit(match)
    page, box = table.page, table.page.get_by_role("textbox", name="Message")
    page.clock.install()
    table.press("Chat", "Chat as a guest")
    box.fill("hola")

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)  # so that it can't reconnect by itself
    page.evaluate("dispatchEvent(new Event('offline'))")
    box.press("Enter")
    expect(page.locator("#chat-error")).to_contain_text("that was not sent")
    expect(box).to_have_value("hola")

    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#connection")).to_have_text("Connected again.")
    box.press("Enter")
    expect(page.locator(".chat-line")).to_contain_text(["hola"])
    expect(page.locator("#chat-error")).to_be_empty()
