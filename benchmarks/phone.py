"""Measure a first visit on a slow phone in Chromium: the bytes that it loads, and when its largest element is painted.

Each visit starts with an empty cache. The script ends with an error if a budget is missed.
"""

import sys
from collections import Counter
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import arguments, fresh_site
from tests.support.browsers import PHONE, chromium_path

VISITS = 5
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
TEXT = {"Document", "Stylesheet", "Script", "XHR", "Fetch"}  # these are Chromium's types of resource
TEXT_BUDGET, PAINT_BUDGET = 40, 1.2  # kB and seconds

LARGEST_PAINT = """new Promise((resolve) => {
  const observer = new PerformanceObserver((list) => resolve(list.getEntries().at(-1).startTime));
  observer.observe({ type: "largest-contentful-paint", buffered: true });
})"""


class Visit(NamedTuple):
    text_kilobytes: float
    image_kilobytes: float
    paint_seconds: float


def visit(browser: Browser, url: str) -> Visit:
    """Load a page as a new guest. Sizes are as they cross the network, headers included."""
    types: dict[str, str] = {}
    sizes: Counter[str] = Counter()

    def count(event: dict[str, Any]) -> None:
        sizes[types[event["requestId"]]] += event["encodedDataLength"] / 1000

    # A service worker's requests would escape the throttling.
    with browser.new_context(viewport=PHONE, device_scale_factor=2, locale="zh-CN", service_workers="block") as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.on("Network.responseReceived", lambda event: types.update({event["requestId"]: event["type"]}))
        devtools.on("Network.loadingFinished", count)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        page.goto(url, wait_until="networkidle")
        return Visit(sum(sizes[kind] for kind in TEXT), sizes["Image"], page.evaluate(LARGEST_PAINT) / 1000)


def measure(url: str) -> dict[str, Visit]:
    """Return the medians for the home page, the list, and the first recipe that has a photo."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium_path()) as browser:
        recipe = browser.new_page().request.get(f"{url}/api/v1/recipes?photo=true&limit=1").json()["items"][0]
        figures = {}
        for name, path in {"home": "/", "list": "/recipes/", "recipe": f"/recipes/{recipe['id']}/"}.items():
            _, *visits = (visit(browser, url + path) for _ in range(1 + VISITS))  # the first has the photos resized
            figures[name] = Visit(*map(median, zip(*visits, strict=True)))
        return figures


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--recipes", default="howtocook", help="what the site holds; some recipes must have photos")
    parser.add_argument("--url", help="measure this running site instead")
    options = parser.parse_args()
    if options.url:
        figures = measure(options.url.rstrip("/"))
    else:
        with fresh_site() as site:
            site.manage("import_recipes", options.recipes)
            with site.serving() as server:
                figures = measure(server.url)
    print("| page | HTML, CSS and JS | images | largest paint |\n|---|--:|--:|--:|")
    for name, (text, images, paint) in figures.items():
        print(f"| {name} | {text:.1f} kB | {images:.0f} kB | {paint:.2f} s |")
    sys.exit(any(text > TEXT_BUDGET or paint > PAINT_BUDGET for text, _, paint in figures.values()))


if __name__ == "__main__":
    main()
