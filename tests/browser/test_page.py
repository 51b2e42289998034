"""The page in real Chromium."""

import pytest

from tests.support.folder import Folder
from tests.support.live import chain, direct, model, refusal
from tests.support.pages import NAMES, TEXTS, counted, marked_cassette, timed_log

pytestmark = pytest.mark.slow

OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
OUTSIDE = """[...document.querySelectorAll('body *')].filter(each =>
    each.getBoundingClientRect().right > innerWidth && !each.parentElement.closest('.overview')
).map(each => each.outerHTML.slice(0, 80))"""
COLOURS = """[...document.querySelectorAll('body *')].filter(each =>
    [...each.childNodes].some(node => node.nodeType == 3 && node.data.trim())
).map(each => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
    const layers = [];
    for (let at = each; at; at = at.parentElement) layers.unshift(getComputedStyle(at));
    const paint = colour => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    const behind = layers.map(style => paint(style.backgroundColor)).pop();
    return [each.outerHTML.slice(0, 80), paint(layers.pop().color), behind];
})"""


def markup(name):
    """It leaves an attribute, a title and a comment, and has no slash, so it can name a file."""
    return f"{name}\"'>--><img src=x onerror=alert(1)><script>alert(2)&amp;{{{{7*7}}}}" + "w" * 60


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("pages"))
    file = f"{markup('file')}.yaml"
    folder.write(file, marked_cassette(lambda name: f"</title></pre></style>{markup(name)}"))
    folder.write("earlier.yaml", marked_cassette(lambda name: markup(f"earlier {name}")))
    folder.write("broken.json", markup("damage"))
    usages = [{"prompt_tokens": 9, "completion_tokens": 99}, {}]
    details = {"completion_tokens_details": {"reasoning_tokens": 12_345}}
    folder.write("counted.yaml", counted(*[*usages, usages[0] | details] * 9))
    folder.call("show", file, "--text", "--html", "show.html")
    folder.call("check", file, "broken.json", "counted.yaml", "--text", "--html", "check.html")
    folder.call("diff", "earlier.yaml", file, "--text", "--html", "diff.html")
    folder.write("log.jsonl", timed_log(markup("first"), markup("second")))
    folder.call("check", "log.jsonl", "--html", "log.html")
    folder.call("init")
    folder.call("run", "tool-loop", "--html", "run.html", CHAIN_FAULT="schema,gateway-placeholder")
    return folder.path


def text_of(page):
    assert page.locator("script, img, [onerror]").count() == 0
    page.evaluate(OPEN_ALL)
    return page.inner_text("body")


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("show", {"file", *NAMES, *TEXTS} - {"scenario", "entry"}),
        ("check", {"file", "hop", "model", "field", "error", "fact", "key", "reasoning"}),
        ("diff", {"scenario", "entry", "hop", "earlier fact", "earlier model", "earlier error"}),
        ("log", {"first", "second"}),
    ],
)
def test_markup_in_a_file_is_shown_as_text(pages, visit, command, names):
    text = text_of(visit(pages / f"{command}.html"))
    assert {name for name in names if markup(name) not in text} == set()


def test_markup_in_a_run_is_shown_as_text(loop, serve, visit):
    (loop.path / "scenarios/loop.yaml").rename(loop.path / f"scenarios/{markup('scenario')}.yaml")
    script = "ask(); history[1]['reasoning_content'] = ''; ask()"
    loop.entries(
        api=direct(serve(model(markup("reasoning"))).url, model=markup("model")),
        refusing=direct(serve(refusal(400, markup("error"))).url),
        lossy=chain(loop, f"{script}; sys.exit({markup('crash')!r})", upstream="api"),
    )
    assert loop.call("run", "--live", "--text", "--html", "page.html").code == 1
    text = text_of(visit(loop.path / "page.html"))
    assert all(markup(name) in text for name in ("scenario", "reasoning", "model", "error"))


def test_the_policy_stops_markup_even_if_it_got_in(pages, browser, serve, tmp_path):
    server = serve(lambda _: (200, {}))
    planted = f"<img src={server.url}/a><script>document.title='ran'</script><footer>"
    path = tmp_path / "page.html"
    path.write_text((pages / "run.html").read_text("utf-8").replace("<footer>", planted), "utf-8")
    page = browser.new_page()
    page.goto(path.as_uri())
    assert (page.locator("img").count(), server.received) == (1, [])
    assert page.title().startswith("hopreplay run")


def test_three_entries_fit_a_narrow_screen_with_drift_beside_a_failure(starter, visit):
    starter.call("run", "tool-loop")
    starter.call("accept")
    starter.call("run", "tool-loop", "--html", "page.html", CHAIN_FAULT="schema")
    grid = visit(starter.path / "page.html", 375).locator(".overview")
    assert "drift" in grid.inner_text()
    assert grid.evaluate("each => each.scrollWidth - each.clientWidth") == 0


@pytest.mark.parametrize("width", [375, 768])
@pytest.mark.parametrize("command", ["run", "check", "diff", "show", "log"])
def test_nothing_overflows_a_narrow_screen(pages, visit, command, width):
    page = visit(pages / f"{command}.html", width)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate(OUTSIDE) == []


def luminance(colour):
    linear = [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in colour]
    return sum(part * each for part, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("command", ["run", "check", "diff", "show", "log"])
def test_all_text_has_the_contrast_of_wcag_aa_in_both_schemes(pages, visit, command, scheme):
    page = visit(pages / f"{command}.html", color_scheme=scheme)
    page.evaluate(OPEN_ALL)
    colours = page.evaluate(COLOURS)
    assert (luminance(colours[0][2]) > 0.5) == (scheme == "light")
    for element, *pair in colours:
        darker, lighter = sorted(luminance(each) + 0.05 for each in pair)
        assert lighter / darker >= 4.5, element


def test_a_cell_of_the_grid_opens_its_result_without_javascript(pages, visit):
    page = visit(pages / "run.html", java_script_enabled=False)
    case = page.locator("details", has_text="tool-loop (stream) × vllm")
    assert not case.locator(".track").first.is_visible()
    page.locator(".grid tr", has_text="(stream)").locator("a").nth(1).click()
    case.locator(".track").first.wait_for(state="visible", timeout=5000)
    assert "in the prompt" in case.inner_text()


@pytest.mark.parametrize("width", [375, 1200])
def test_the_loss_and_its_mask_have_signs_and_words_of_their_own(pages, visit, width):
    track = visit(pages / "run.html", width).locator(".finding .track").first
    stops = {".fault": ("database", "dropped", "✕"), ".mask": ("gateway", "hides the loss", "!")}
    for selector, (hop, words, sign) in stops.items():
        stop = track.locator(selector)
        assert hop in stop.inner_text() and words in stop.inner_text()
        drawn = stop.locator("i").evaluate("each => getComputedStyle(each, '::after').content")
        assert drawn == f'"{sign}"'
