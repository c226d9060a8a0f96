"""The learner's progress, on a phone."""

from playwright.sync_api import expect

from tests.browser.driver import Player
from tests.harness import serious_faults


def test_a_record_goes_out_to_a_file_and_comes_back(voila, open_page, tmp_path):
    page = open_page(voila.url, 375, 667)
    player = Player(page)
    player.click("Practice")
    for name in "Hit", "Surrender", "Start the course", "Progress":
        expect(player.button(name)).to_be_in_viewport(ratio=1)
    player.click("Hit")
    standing = player.root.locator(".bj-standing")
    expect(standing).to_contain_text("of the 280 hands")

    player.click("Progress")
    with page.expect_download() as download:
        player.click("Download")
    record = tmp_path / "record.json"
    download.value.save_as(record)
    player.click("Reset", "Yes, reset")
    expect(standing).to_contain_text("Play a few hands")
    with page.expect_file_chooser() as chooser:
        player.click("Open a file")
    chooser.value.set_files(record)
    expect(standing).to_contain_text("of the 280 hands")

    player.click("Chart")
    player.root.get_by_label("Show what I know").check()
    expect(player.root.locator("td.bj-unseen")).to_have_count(279)
    assert serious_faults(page, "html") == []
