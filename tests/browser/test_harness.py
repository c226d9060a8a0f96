"""The accessibility check can fail."""

from tests import harness


def test_axe_reports_faults_inside_the_selector_only(open_page):
    page = open_page("about:blank")
    page.set_content("<p id=good><button>Deal</button></p><p id=bad><button></button></p>")
    assert harness.serious_faults(page, "#good") == []
    [fault] = harness.serious_faults(page, "#bad")
    assert fault.startswith("button-name")
