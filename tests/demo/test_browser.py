import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.demo.test_terminal import DEFT

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def page():
    if not BROWSER:
        pytest.skip("needs Chromium on the PATH")
    with subprocess.Popen([*DEFT, "demo"], stdout=subprocess.PIPE, encoding="utf-8") as demo, sync_playwright() as tool:
        try:
            url = next(found[0] for line in demo.stdout if (found := re.search(r"http://\S+", line)))
            browser = tool.chromium.launch(executable_path=BROWSER, args=OFFLINE)
            opened = browser.new_page(viewport={"width": 390, "height": 844})
            opened.goto(url)
            yield opened
        finally:
            demo.terminate()


def test_a_typed_check_becomes_a_card(page):
    cards = page.locator("#channel-message-list")
    expect(cards).to_contain_text("The GM has the roll.", timeout=30_000)
    page.click("#channel-composer-input")
    page.keyboard.type("/check")
    expect(page.get_by_text("Roll a skill from your sheet").first).to_be_visible(timeout=30_000)
    page.keyboard.press("Tab")
    page.keyboard.type("athletics 13")
    expect(page.get_by_text("Athletics 13 · +4").first).to_be_visible(timeout=30_000)
    page.keyboard.press("Enter")  # takes the suggestion
    expect(page.get_by_text("Athletics 13 · +4")).to_have_count(0, timeout=30_000)
    page.keyboard.press("Enter")
    expect(cards).to_contain_text("Ruth · Athletics vs Hard 13", timeout=30_000)
    expect(cards).to_contain_text("+ Might 4 + Familiar 0 = ")
