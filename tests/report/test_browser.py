"""The page in real Chromium. Every test also fails on any error or request that the page makes."""

import io
import re
import shutil
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pandas as pd
import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

LOWER = "Дума $x$ </title>: Lower"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs chromium on the PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture(scope="module")
def desktop(browser, report):
    """Loading takes seconds, so most tests share one page."""
    page = browser.new_page(viewport={"width": 1200, "height": 800}, timezone_id="Pacific/Honolulu")
    trouble = []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error.stack))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or trouble.append(r.url))
    page.goto(report.as_uri())
    return page, trouble


@pytest.fixture
def page(desktop):
    page, trouble = desktop
    trouble.clear()
    yield page
    assert trouble == []
    assert page.evaluate("window.ran") is None


def visit(page, chamber=LOWER, **place):
    page.evaluate("hash => { location.hash = hash }", urlencode({"chamber": chamber} | place))
    article = page.locator("article.current")
    expect(article).to_have_attribute("data-chamber", chamber)
    expect(article).to_have_attribute("data-state", "ready")
    if not {"member", "rollcall"} & place.keys():
        expect(page.locator("dialog")).to_be_hidden()
    return article


def place_of(page):
    return dict(parse_qsl(urlsplit(page.url).fragment))


def section(page, name, **place):
    return visit(page, section=name, **place).locator(f'[data-section="{name}"]')


def drawn(parent):
    chart = parent.locator(".chart:visible").first
    chart.evaluate("chart => chart.scrollIntoView({block: 'center'})")
    expect(chart).to_have_attribute("data-state", "ready")
    return chart


def saved(parent, label):
    with parent.page.expect_download() as download:
        parent.get_by_role("button", name=label).first.click()
    return download.value.path().read_bytes()


def saved_table(parent):
    return pd.read_csv(io.BytesIO(saved(parent, "Save as CSV")))


def table_named(parent, title):
    return parent.locator(f'.table:has(table[aria-label^="{title}"]):visible')


@pytest.mark.parametrize("tab", range(5))
def test_every_chart_is_drawn_and_no_value_is_garbled(page, tab):
    article = visit(page, page.locator(".tabs a").nth(tab).get_attribute("data-chamber"))
    article.locator("details").evaluate_all("all => all.forEach((one) => (one.open = true))")
    if tab:
        expect(article.locator('[data-part="heatmap"] .chart')).to_be_attached()
    for chart in article.locator(".chart:visible").all():
        chart.scroll_into_view_if_needed()
        expect(chart).to_have_attribute("data-state", "ready")
    article.locator("details").evaluate_all("all => all.forEach((one) => (one.open = false))")
    words = set(re.findall(r"[\w<>]+", article.inner_text().replace("null bands", "")))
    assert not words & {"nan", "NaN", "undefined", "false", "null", "NaT", "<NA>", "1970"}


def test_the_standardised_series_comes_first_and_the_raw_index_is_one_click_away(page, results):
    figure = section(page, "complexity").locator("figure")
    rows = results["complexity"].query("chamber == 'Lower' and method == 'daa'")
    figure.get_by_role("button", name="Numbers").click()
    numbers = saved_table(figure)
    assert numbers["Complexity"].to_numpy() == pytest.approx(rows["standardised"], nan_ok=True)
    assert numbers["Shuffled within parties, to"].max() == pytest.approx(
        rows["null_party_high"].max()
    )
    figure.get_by_role("button", name="Raw index", exact=True).click()
    dots = drawn(figure).evaluate("chart => chart.data.find((trace) => trace.customdata).y")
    assert dots == pytest.approx(rows["complexity"].dropna().tolist(), abs=1e-4)
    figure.get_by_role("button", name="Numbers").click()
    figure.get_by_role("button", name="Standardised").click()


def test_a_chart_is_saved_with_its_title_and_legend(page):
    figure = section(page, "coalitions").locator("figure").last
    drawn(figure)
    assert saved(figure, "Save as PNG").startswith(b"\x89PNG")
    svg = saved(figure, "Save as SVG").decode()
    assert "Share of contested roll calls won" in svg
    assert "Data: " in svg
    assert "&lt;b&gt;Яблоко" in svg.replace("&#60;", "&lt;").replace("&#62;", "&gt;")


def test_a_table_is_sorted_by_value_and_saved_as_text(page, results):
    table = table_named(section(page, "rebels"), "Rebellions by member")
    for _ in range(2):
        table.get_by_role("button", name="Rate").click()
    numbers, loyalty = saved_table(table), results["loyalty"].query("term == 'second'")
    assert numbers["Rate"].tolist() == pytest.approx(sorted(loyalty["rebellion_rate"]))
    assert "'=1+1" in set(numbers["Party"])


def test_a_party_is_shown_alone(page):
    figure = section(page, "rebels").locator("figure")
    chart = drawn(figure)
    figure.get_by_role("button", name="=1+1").click()
    shown = "chart => chart.data.filter((t) => t.opacity !== 0.1).map((t) => t.legendgroup)"
    assert set(chart.evaluate(shown)) == {"=1+1"}


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("SZYDLO", ["Beata Szydło"]),
        ("szydło beata", ["Beata Szydło"]),
        ("sean o'neill", ["Seán O’Neill"]),
        ("O’Neill", ["Seán O’Neill"]),
        ("Barack Obama", ["Obama (IL)"]),
        ("Sudan", ["Sudan", "South Sudan"]),
        ("Mueller", ["Gerd Müller"]),
        ("Zhirinovsky", ["Жириновский"]),
        ("zzz", []),
    ],
)
def test_search(page, query, found):
    members = section(page, "members")
    members.get_by_role("searchbox").fill(query)
    expect(members.locator("tbody a")).to_have_text(found)
    assert ("Nothing was found" in members.inner_text()) == (not found)


def test_a_members_card_agrees_with_the_ballots(page, results, planted):
    member = planted.switcher
    visit(page, member=member)
    card = page.locator("dialog")
    expect(card.locator("h2")).to_have_text(planted.names[member])
    assert saved_table(table_named(card, "Bloc"))["Term"].tolist() == ["first", "second", "second"]
    against = saved_table(table_named(card, "Ballots against"))["Roll call id"]
    assert set(against) == set(results["rebellions"].query("member == @member")["rollcall"])
    votes = results["votes"].astype(str).query("vote != 'absent'")
    votes = votes[votes["rollcall"].str.startswith("second")]
    pairs = votes.merge(votes.query("member == @member")[["rollcall", "vote"]], on="rollcall")
    alike = (pairs["vote_x"] == pairs["vote_y"]).groupby(pairs["member"]).mean().drop(member)
    colleagues = saved_table(table_named(card, "Closest")).set_index("Member id")["Voted alike"]
    assert colleagues.to_dict() == pytest.approx(alike.to_dict())
    assert colleagues.is_monotonic_decreasing


def test_a_roll_call_is_found_by_its_title_with_each_partys_vote(page, results, planted):
    field = section(page, "rollcalls").get_by_role("searchbox")
    field.fill("onerror")
    field.press("Enter")
    card = page.locator("dialog")
    expect(card.locator("h2")).to_have_text(planted.markup)
    rollcall = place_of(page)["rollcall"]
    expected = results["party_votes"][results["party_votes"]["rollcall"] == rollcall]
    shown = saved_table(table_named(card, "Each party")).iloc[:, 1:].to_numpy().tolist()
    assert sorted(shown) == sorted(expected[["yes", "no", "abstain", "absent"]].to_numpy().tolist())
    expect(card).to_contain_text("notes on the data: Totals that differ")
    link = card.get_by_role("link", name="at the publisher")
    expect(link).to_have_attribute("href", "https://example.org/vote?id=1")
    assert page.locator("img").count() == 0


def test_an_address_that_is_not_the_webs_gets_no_link(page, results):
    rollcall = results["rollcalls"].query("chamber == 'Lower'")["rollcall"].iloc[0]
    visit(page, rollcall=rollcall)
    expect(page.locator("dialog h2")).to_have_text(f"Motion {rollcall}")
    expect(page.get_by_role("link", name="at the publisher")).to_have_count(0)


def test_a_tie_is_not_said_to_have_failed_if_the_source_gives_no_outcome(page, results):
    ties = results["rollcalls"].query("chamber == 'Lower' and yes == no")
    visit(page, rollcall=ties["rollcall"].iloc[0])
    expect(page.locator("dialog")).to_contain_text("It was a tie")


def test_reload_and_back_keep_the_readers_place(page):
    blocs = section(page, "blocs", term="first")
    blocs.locator("a:visible", has_text="Beata Szydło").click()
    expect(page.locator("dialog h2")).to_have_text("Beata Szydło")
    page.reload()
    expect(page.locator("dialog h2")).to_have_text("Beata Szydło")
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator('.current select[name="term"]')).to_have_value("first")
    expect(blocs.locator("h2")).to_be_in_viewport()
    expect(page.locator(".current .whereabouts")).to_be_in_viewport()
    assert page.title().startswith(LOWER)


def test_the_heat_map_of_the_addressed_window_is_the_mean_of_its_family(page, results):
    window = "Lower/second/2022-04"
    workings = section(page, "window", window=window)
    expect(workings.get_by_label("Month").first).to_have_value(window)
    family = results["families"].query("window_id == @window and method == 'daa'")
    labels = np.stack(family["labels"])
    together = np.average(labels[:, :, None] == labels[:, None, :], 0, family["count"])
    z = drawn(workings.locator('[data-part="heatmap"]')).evaluate("chart => chart.data[0].z")
    assert np.sort(z, None) == pytest.approx(np.sort(together, None))
    core = workings.locator('[data-part="cores"] details').first
    core.locator("summary").click()
    size = results["cores"].query("window_id == @window")["n_members"].iloc[0]
    expect(core.locator("a")).to_have_count(int(size))


def test_the_keyboard_reaches_seats_and_flows(page):
    figure = visit(page).locator(".seats:visible")
    drawn(figure).press("ArrowRight")
    name = figure.locator(".readout").inner_text().split(" · ")[0]
    page.keyboard.press("Enter")
    expect(page.locator("dialog h2")).to_have_text(name)
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "member=" not in url)
    figure = section(page, "changes").locator("figure")
    chart = drawn(figure)
    for _ in range(5):
        chart.press("PageDown")
    expect(figure.locator(".readout")).to_contain_text("one member from")


def test_a_double_click_stays_on_the_chart(page):
    dot = drawn(section(page, "complexity")).locator(".scatterlayer .point").first
    before = page.url, page.evaluate("scrollY")
    dot.dblclick(force=True)
    assert (page.url, page.evaluate("scrollY")) == before


def test_print_draws_every_chart_within_the_sheet(page):
    visit(page)
    widths = "[...document.querySelectorAll('.current .chart')].filter((c) => c.checkVisibility())"
    widths += ".map((chart) => chart.querySelector('svg').getBoundingClientRect().width)"
    page.evaluate(f"addEventListener('beforeprint', () => (window.printed = {widths}))")
    page.pdf(format="A4")
    printed = page.evaluate("printed")
    assert len(printed) >= 8
    assert max(printed) <= (210 - 2 * 14) / 25.4 * 96


@pytest.mark.parametrize("place", [{"chamber": ""}, {}, {"rollcall": "none"}, {"member": None}])
def test_axe_finds_no_barrier(page, planted, place):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright")
    visit(page, **(place | {"member": planted.switcher} if "member" in place else place))
    found = axe.Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_on_a_phone_nothing_is_off_screen_and_a_tap_shows_the_member(browser, report):
    page = browser.new_page(**PHONE)
    page.goto(report.as_uri())
    seat = drawn(visit(page).locator(".seats:visible")).locator(".point").nth(5)
    expect(page.locator("html")).to_have_js_property("scrollWidth", 360)
    before = page.evaluate("scrollY")
    seat.tap(force=True)
    expect(page.locator("dialog h2")).to_be_in_viewport()
    assert page.evaluate("scrollY") == before


def test_the_findings_read_without_scripts(browser, report):
    page = browser.new_page(java_script_enabled=False)
    page.goto(report.as_uri())
    lower = page.locator("article").nth(1)
    expect(lower.locator("h1:visible")).to_have_text("Members voted in three blocs")
    expect(lower.locator(".still")).to_be_visible()
