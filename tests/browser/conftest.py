from functools import cache

import pytest

from tests.browser.chromium import chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def tabs(browser):
    """One tab with JavaScript and one without. Opening one takes longer than most tests."""
    events = []

    @cache
    def tab(java_script_enabled):
        page = browser.new_page(java_script_enabled=java_script_enabled)
        page.on("request", lambda each: events.append(each.url))
        page.on("dialog", lambda each: (events.append(each.message), each.dismiss()))
        page.on("console", lambda each: events.append(each.text))
        return page

    return tab, events


@pytest.fixture
def visit(tabs):
    """Open a page. Afterwards, it must have asked for nothing, run nothing and broken no policy."""
    (tab, events), visited = tabs, []
    events.clear()

    def open_page(path, width=1200, color_scheme="light", java_script_enabled=True):
        page = tab(java_script_enabled)
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=color_scheme)
        visited.append(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield open_page
    assert events == visited
