"""Each way of serving works for a bare button, so a failure elsewhere is the table's own."""

import pytest
from playwright.sync_api import Page, expect

from tests import harness


@pytest.fixture
def bare(tmp_path):
    return harness.write_notebook(tmp_path / "bare.ipynb", [harness.BARE_CELL])


def click_and_see_answer(page: Page) -> None:
    page.get_by_role("button", name="Count").click()
    expect(page.locator(".count")).to_have_text("1")


def test_voila_restarts_on_the_same_port_with_the_same_data(open_page, bare):
    with harness.voila_server(bare) as server:
        (server.data_dir / "kept").touch()
        server.restart()
        click_and_see_answer(open_page(server.url))
        [kernel] = server.kernels()
        listing = "(os := __import__('os')).listdir(os.environ['BJWIDGETS_DATA_DIR'])"
        assert harness.evaluate(kernel, listing) == ["kept"]
        assert harness.widget_count(kernel) >= 3
    assert not kernel.is_running()


def test_binder_route_needs_no_other_server(open_page, bare):
    with harness.binder_server(bare.name, bare.parent) as server:
        page = open_page("about:blank")
        outside = []
        page.route(
            lambda url: not url.startswith(f"http://{harness.HOST}:{server.port}/"),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        page.goto(server.url)
        click_and_see_answer(page)
        assert "/user/ada/voila/render/" in page.url
        assert outside == []
        # The same settings reach JupyterLab, which must still work under them.
        click_and_see_answer(harness.run_in_lab(open_page, server, [harness.BARE_CELL]))


def test_lab_runs_the_cells(open_page, lab):
    click_and_see_answer(harness.run_in_lab(open_page, lab, ["x = 1", harness.BARE_CELL]))


def test_axe_reports_faults_inside_the_selector_only(open_page):
    page = open_page("about:blank")
    page.set_content("<p id=good><button>Deal</button></p><p id=bad><button></button></p>")
    assert harness.serious_faults(page, "#good") == []
    [fault] = harness.serious_faults(page, "#bad")
    assert fault.startswith("button-name")
