"""A browser and the three kinds of server, each started only if a test asks for it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest
from playwright.sync_api import Browser, BrowserContext, Page

from tests import harness
from tests.browser.driver import skip_unless_in_ci
from tests.harness import Server
from tests.relay import Relay, relay_to


# Not for the whole run: Playwright keeps an event loop running, on which the tables of later
# tests would wait for ever.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    if harness.find_chromium() is None:
        skip_unless_in_ci(harness.NO_BROWSER)
    with harness.chromium() as launched:
        yield launched


# Each server asks for `browser`, so that none is started for a test that will be skipped.
@pytest.fixture(scope="module")
def voila(browser: Browser) -> Iterator[Server]:
    with harness.voila_server() as server:
        yield server


@pytest.fixture(scope="module")
def lab(browser: Browser, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with harness.lab_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="module")
def binder(browser: Browser) -> Iterator[Server]:
    with harness.binder_server() as server:
        yield server


@pytest.fixture(autouse=True)
def _no_page_errors(browser: Browser, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    """Fail a test if a script throws an uncaught error on any of its pages."""
    errors = []

    def watched(make_context: Callable[..., BrowserContext]) -> Callable[..., BrowserContext]:
        def make(*args: Any, **options: Any) -> BrowserContext:
            context = make_context(*args, **options)
            context.on("weberror", lambda thrown: errors.append(thrown.error))
            return context

        return make

    monkeypatch.setattr(browser, "new_context", watched(browser.new_context))
    monkeypatch.setattr(harness, "lasting_profile", watched(harness.lasting_profile))
    yield
    assert not errors, "\n".join(error.stack or error.message for error in errors)


@pytest.fixture
def open_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Give a function that opens a URL in a new browser context, closed after the test."""
    with ExitStack() as contexts:

        def open_(url: str, width: int = 1366, height: int = 768, **context_options: Any) -> Page:
            context = browser.new_context(
                viewport={"width": width, "height": height}, **context_options
            )
            contexts.callback(context.close)
            page = context.new_page()
            page.goto(url, timeout=harness.TIMEOUT * 1000)
            return page

        yield open_


@pytest.fixture
def relay() -> Iterator[Callable[..., Relay]]:
    """Give a function that puts a relay, which can delay and cut, in front of a server."""
    with ExitStack() as relays:
        yield lambda server, round_trip=0: relays.enter_context(relay_to(server, round_trip))
