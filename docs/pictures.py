"""Redraw the manual's PNG files from a run on the bundled Senate.

From the root of a checkout, after `make run`: python docs/pictures.py results
"""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.dates import date2num
from matplotlib.figure import Figure
from PIL import Image
from playwright.sync_api import sync_playwright

import hemicycle
from hemicycle.report.content.colours import INK, PALE
from hemicycle.report.figures.style import STYLE

IMAGES = Path(__file__).parent / "images"
SENATE = "resources/senate109.csv.gz"
BLUE, ORANGE = "#0072b2", "#d55e00"
WIDTH = 1080
ANIMALS = (
    "animal,legs,flies,coat bat,2,yes,fur duck,2,yes,feathers hen,2,no,feathers otter,4,no,fur"
)


def keep(picture: Figure | Path | bytes, name: str, width: int = WIDTH) -> None:
    """No wider than `width`, and with a palette, so that the file is small."""
    if isinstance(picture, Figure):
        picture.savefig(buffer := io.BytesIO(), dpi=300, bbox_inches="tight")
        picture = buffer.getvalue()
    image = Image.open(io.BytesIO(picture) if isinstance(picture, bytes) else picture)
    image = image.convert("RGB")
    image.thumbnail((width, image.height), Image.Resampling.LANCZOS)
    image.quantize(128, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png", optimize=True)


def photograph(report: Path, senate: hemicycle.Results) -> None:
    """The first screen, and the card of a roll call that Chafee turned with few others."""
    his = senate.rebellions.query("name == 'Chafee (RI)' and turned")[["rollcall"]]
    passed = his.merge(senate.outcomes).query("outcome == 'passed'")
    turned = passed.nsmallest(1, "n_rebellions")["rollcall"].item()
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 702})
        page.goto(report.resolve().as_uri())
        page.wait_for_selector('.seats [data-state="ready"]')
        keep(page.screenshot(), "report", 1280)
        page.set_viewport_size({"width": 1280, "height": 1000})
        page.evaluate("hash => { location.hash = hash }", urlencode({"rollcall": turned}))
        page.wait_for_selector("dialog[open] table")
        card = page.locator("dialog").bounding_box()
        end = page.locator("dialog h3", has_text="Every ballot").bounding_box()["y"]
        keep(page.screenshot(clip=card | {"height": end - card["y"]}), "rollcall")


def draw_cores(senate: hemicycle.Results, window: str = "2005-03") -> Figure:
    members = senate.positions.sort_values("dim1", ignore_index=True).reset_index(names="place")
    members["colour"] = members["party"].map({"Democrat": BLUE, "Republican": ORANGE}).fillna(PALE)
    held = senate.core_members.query("window_id == @window and core <= 2")
    cores = held.merge(members[["member", "place", "colour"]]).groupby(["level", "core"])
    figure, axes = plt.subplots(figsize=(7.2, 2.2))
    for row, (_, core) in enumerate(cores):
        axes.scatter(core["place"], [row] * len(core), s=9, c=core["colour"], marker="s")
    labels = [f"Level {level:g}, core {rank} ({len(core)})" for (level, rank), core in cores]
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    axes.set(xticks=[], xlabel="Senators from left to right: Democrats blue, Republicans orange")
    axes.set_title("The two largest cores of each level in March 2005, with their sizes")
    return figure


def draw_windows() -> Figure:
    records = hemicycle.load_source(SENATE)
    choices = [{"length": "1 month"}, {"length": "3 months"}]
    choices.append({"length": "100 rollcalls", "step": "25 rollcalls"})
    figure, axes = plt.subplots(figsize=(7.2, 2.1))
    days = records.rollcalls["date"].value_counts()
    axes.bar(pd.to_datetime(days.index), -0.8 * days / days.max(), 2, color=INK, bottom=0.3)
    for row, window in enumerate(choices, 1):
        windows = hemicycle.analyse(records, tables=["windows"], window=window, cores=1).windows
        starts, ends = (date2num(windows[f"window_{end}"].tolist()) for end in ("start", "end"))
        n_lanes = 5 if "step" in window else 1
        lanes = row + 0.17 * (np.arange(len(windows)) % n_lanes - n_lanes // 2)
        colours = np.where(windows["reason"].isna(), BLUE, PALE)
        axes.barh(lanes, ends - starts - 1, 0.12 if n_lanes > 1 else 0.4, starts, color=colours)
    axes.set_yticks(range(4), ["Roll calls a day", *(", step ".join(c.values()) for c in choices)])
    axes.invert_yaxis()
    axes.grid(False)
    axes.set_title("The Senate’s windows. Grey ones have too few roll calls for a value")
    return figure


def draw_absences() -> Figure:
    """An invented source that lists only those who voted."""
    listed = {
        "Ana": "ynyynynyynyn",
        "Bo": "nn..nyny.nyy",
        "Cy": "yyn.yy......",
        "Di": ".......nyy.n",
        "Ed": "nyyny...nyny",
    }
    rows = [
        {"date": f"2024-03-{day:02}", "rollcall": day, "member": member, "vote": vote}
        for member, votes in listed.items()
        for day, vote in enumerate(votes, 1)
        if vote != "."
    ]
    votes = hemicycle.load_source(rows).votes.astype("str")
    figure, axes = plt.subplots(figsize=(7.2, 1.6))
    for vote in votes.itertuples():
        place = int(vote.rollcall), list(listed).index(vote.member)
        is_inferred = vote.vote == "absent"
        axes.barh(place[1], 0.94, 0.88, place[0] - 0.47, color=ORANGE if is_inferred else "#e6e7ea")
        axes.text(*place, vote.vote, ha="center", va="center", c="white" if is_inferred else INK)
    axes.set_yticks(range(len(listed)), listed)
    axes.set(xticks=range(1, 13), xlabel="Roll call")
    axes.invert_yaxis()
    axes.grid(False)
    axes.set_title(
        "An invented source without absences. Orange is inferred; blank is out of office"
    )
    return figure


def draw_notebook_plot() -> Figure:
    results = hemicycle.analyse(SENATE, end="2005-06-30", tables=["cohesion"], cores=1)
    return results.cohesion.pivot(index="window_id", columns="party", values="rice").plot().figure


def draw_costs(logs: Path) -> Figure:
    jobs = [
        (log.relative_to(logs).parts[0].removesuffix(".log"), float(log.read_text().split()[1]))
        for log in logs.rglob("*.log")
    ]
    seconds = pd.DataFrame(jobs, columns=["rule", "seconds"]).groupby("rule")["seconds"].sum()
    shares = (100 * seconds / seconds.sum()).nlargest(8)[::-1]
    figure, axes = plt.subplots(figsize=(7.2, 1.9))
    axes.barh(shares.index, shares, color=BLUE)
    axes.set_xlabel("Percent of the time of the Senate’s jobs, without the page’s")
    axes.grid(False)
    axes.set_title("The eight slowest rules")
    return figure


def draw_tree() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "animals.csv").write_text(ANIMALS.replace(" ", "\n"))
        command = ["hemicycle", "levels", "animals.csv", "--figure", "animals.png"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return Path(folder, "animals.png").read_bytes()


def main(results: Path) -> None:
    senate = hemicycle.load_results(results)
    for name in ("blocs", "complexity", "positions", "rebels"):
        keep(senate.folder / "figures" / f"{name}.png", name)
    photograph(results / "report.html", senate)
    keep(draw_tree(), "tree", 720)
    keep(draw_notebook_plot(), "notebook", 520)
    with plt.rc_context(STYLE):
        keep(draw_cores(senate), "cores")
        keep(draw_windows(), "windows")
        keep(draw_absences(), "absences")
        keep(draw_costs(senate.folder / "logs"), "costs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
