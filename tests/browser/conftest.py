import pytest

from tests.browser.chromium import chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser):
    """Open a page. Afterwards, it must have asked for nothing, run nothing and broken no policy."""
    seen, opened = [], []

    def open_page(path, width=1200, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        opened.append(page)
        page.on("request", lambda each: each.url == path.as_uri() or seen.append(each.url))
        page.on("dialog", lambda each: (seen.append(each.message), each.dismiss()))
        page.on("console", lambda each: seen.append(each.text))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in opened:
        page.close()
    assert seen == []
