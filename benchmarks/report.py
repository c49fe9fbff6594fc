"""How long the report takes to write and to open, for a small and a large simulated chamber."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright
from plotly.offline import get_plotlyjs

import hemicycle
from benchmarks.timing import Comparison, cpu_seconds
from hemicycle.report.figures.writing import write_figures
from hemicycle.simulation import Scenario, simulate

CHAMBERS = {
    "100 members and 720 roll calls": Scenario(parties=(55, 45), months=12, switchers=1),
    "450 members and 7,200 roll calls": Scenario(
        parties=(238, 92, 64, 56), months=24, rollcalls=300, switchers=5
    ),
}

ONE_CHART = """<div class="chart"></div><script>{plotly}</script><script>
Plotly.newPlot(document.querySelector(".chart"), [{{y: [1, 3, 2]}}])
  .then((chart) => chart.dataset.state = "ready")
</script>"""
N_OPENINGS = 3


def measure(data: Path) -> Iterator[Comparison]:
    for size, scenario in CHAMBERS.items():
        with TemporaryDirectory() as folder:
            yield from _measure_chamber(size, scenario, Path(folder))


def _measure_chamber(size: str, scenario: Scenario, folder: Path) -> Iterator[Comparison]:
    votes, done = simulate(scenario).votes, []
    analysis = "the analysis", cpu_seconds(lambda: done.append(hemicycle.analyse(votes, cores=1)))
    (results,) = done
    page = folder / "report.html"
    yield Comparison(
        f"Writing the page, {size}", cpu_seconds(lambda: results.report(page)), *analysis
    )
    figures = cpu_seconds(lambda: write_figures(results, folder))
    yield Comparison("Drawing its figures in three formats", figures, *analysis)
    if times := time_opening(page):
        yield Comparison(
            "Opening its first screen in Chromium", times[0], "one bare chart", times[1]
        )


def time_opening(page: Path) -> tuple[float, float] | None:
    """The best of some turns for a report and for a bare chart. None without Chromium."""
    if not (chromium := shutil.which("chromium")):
        return None
    bare = page.with_name("bare.html")
    bare.write_text(ONE_CHART.format(plotly=get_plotlyjs()), encoding="utf-8")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        turns = [(_opening(browser, page), _opening(browser, bare)) for _ in range(N_OPENINGS)]
    return min(ours for ours, _ in turns), min(theirs for _, theirs in turns)


def _opening(browser: Browser, file: Path) -> float:
    """CPU seconds of the page's main thread until its first chart is drawn."""
    with browser.new_context() as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(file.as_uri())
        page.wait_for_selector('.chart[data-state="ready"]')
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
