"""How long the report takes to write and to open, for a simulated chamber of the Duma's size."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright
from plotly.offline import get_plotlyjs

from benchmarks.commands import hemicycle_cost
from benchmarks.timing import Comparison, cpu_seconds
from hemicycle import load_results
from hemicycle.report.figures.writing import write_figures
from hemicycle.report.page import render_page

CHAMBER = ("--parties=238,92,64,56", "--months=12", "--rollcalls=120", "--switchers=5")
# 48 windows in one batch, with a light analysis that leaves the page's charts as large.
SETTINGS = (
    "window.length=30 rollcalls",
    "daa.n_runs=3",
    "daa.n_paths=100",
    "blocs.n_resamples=1",
    "nulls.enabled=false",
)

ONE_CHART = """<div id="chart"></div><script>{plotly}</script><script>
Plotly.newPlot("chart", [{{y: [1, 3, 2]}}]).then((chart) => chart.dataset.state = "ready")
</script>"""


def measure(data: Path) -> Iterator[Comparison]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        hemicycle_cost("simulate", folder, *CHAMBER)
        settings = [f"--set={setting}" for setting in SETTINGS]
        run = hemicycle_cost("run", folder / "votes.csv", "--out", folder / "out", *settings)
        results = load_results(folder / "out")
        page = cpu_seconds(lambda: render_page([results]))
        figures = cpu_seconds(lambda: write_figures(results, folder / "figures"))
        yardstick = "the whole run, at light settings", run.cpu_seconds
        yield Comparison("Writing the page, 450 members in 48 windows", page, *yardstick)
        yield Comparison("Drawing its six figures in three formats", figures, *yardstick)

        if chromium := shutil.which("chromium"):
            bare = folder / "bare.html"
            bare.write_text(ONE_CHART.format(plotly=get_plotlyjs()), encoding="utf-8")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium)
                ours, theirs = (_opening(browser, f) for f in (folder / "out/report.html", bare))
            yield Comparison("Opening it in Chromium, every chart", ours, "one bare chart", theirs)


def _opening(browser: Browser, file: Path) -> float:
    """CPU seconds of the page's main thread until all is drawn."""
    with browser.new_context() as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(file.as_uri())
        page.wait_for_selector('[data-state="ready"]')
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
