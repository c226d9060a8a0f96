"""Guests whose browsers ask for different languages, at one shared table."""

from playwright.sync_api import expect

from tests.browser.driver import REST, Player

KEY_CAPTION = "button => getComputedStyle(button, '::after').content"


def sit(guest, name, *, field, button):
    """Take a free seat. Its button and the form's have the same words."""
    guest.click(button)
    guest.root.get_by_role("textbox", name=field).fill(name)
    guest.page.evaluate(REST)
    guest.root.locator(".bj-seat-form").get_by_role("button", name=button).click()


def test_a_spanish_and_a_german_guest_each_read_their_own_language(voila, open_page):
    host = Player(open_page(voila.at(seed=42, currency="EUR")))
    host.click("Invite", "Share")
    link = host.root.get_by_role("link").get_attribute("href")
    host.click("Close", "Clear")
    ana = Player(open_page(link, 375, 667, locale="es-ES"))
    jan = Player(open_page(link, locale="de-DE"))
    expect(ana.page.locator("html")).to_have_attribute("lang", "es")
    expect(jan.page.locator("html")).to_have_attribute("lang", "de")

    sit(ana, "Ana", field="Nombre", button="Sentarse")
    expect(jan.root).to_contain_text("Ana")
    sit(jan, "Jan", field="Name", button="Platz nehmen")
    expect(ana.root).to_contain_text("Jan")
    ana.click("Listo")
    expect(ana.root.get_by_role("timer")).to_contain_text("Reparto en")
    expect(jan.root.get_by_role("timer")).to_contain_text("Geben in")
    jan.click("Bereit")
    jan.says("Warten auf Ana")
    ana.click("Plantarse")
    ana.says("Esperando a Jan")
    jan.click("Stehen")
    ana.says("Listo")
    jan.says("Bereit")
    for guest in ana, jan:
        expect(guest.root.locator(".bj-felt")).to_contain_text("\N{NO-BREAK SPACE}€")
        expect(guest.root.locator(".bj-felt")).not_to_contain_text("$")

    host.click("House rules", "New game", "Yes")
    expect(ana.notice).to_contain_text("El anfitrión ha empezado una partida nueva.")
    expect(jan.notice).to_contain_text("Der Gastgeber hat ein neues Spiel begonnen.")

    # The key under a button has the name that How to play gives it. A phone shows no keys.
    ana.page.set_viewport_size(jan.page.viewport_size)
    ana.page.wait_for_function("innerWidth > 375")
    assert ana.button("Listo").evaluate(KEY_CAPTION) == '"Intro" / ""'
    assert jan.button("Bereit").evaluate(KEY_CAPTION) == '"Enter" / ""'
