"""Remake the README's picture from its own failing example: `make screenshot`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser.chromium import chromium
from tests.support.folder import ROOT, Folder

WIDTH = 1100

with TemporaryDirectory() as name, chromium() as browser:
    folder = Folder(Path(name))
    folder.hopreplay("init")
    fault = "schema,gateway-placeholder"
    run = folder.hopreplay("run", "tool-loop", "--html", "page.html", CHAIN_FAULT=fault)
    assert run.code == 1, run
    page = browser.new_page(viewport={"width": WIDTH, "height": 1200}, device_scale_factor=2)
    page.goto((folder.path / "page.html").as_uri())
    finding = page.locator(".finding").first.bounding_box()
    clip = {"x": 0, "y": 0, "width": WIDTH, "height": finding["y"] + finding["height"] + 19}
    picture = Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGB")
    few = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    few.save(ROOT / "docs/report.png", optimize=True)
