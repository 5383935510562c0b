"""The built manual can be searched from a folder, and asks nothing of the network."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

ROOT = Path(__file__).parents[2]


async def test_a_flag_can_be_searched_for_from_a_folder_with_no_network(tmp_path):
    pytest.importorskip("material", reason="the docs extra is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet", "-d", tmp_path], cwd=ROOT, check=True)
    requests, errors = [], []
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as browser:
        page = await browser.new_page(offline=True)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto((tmp_path / "index.html").as_uri())
        await page.get_by_role("textbox", name="Search").press_sequentially("--searxng-url")
        await page.locator(".md-search-result__link", has_text="lets it search the web").first.click()
        await expect(page.locator("h1")).to_contain_text("Have a model write a world")
    assert errors == []
    assert [url for url in requests if not url.startswith((tmp_path.as_uri(), "data:"))] == []
