"""A reader's round in real Firefox, which Playwright cannot drive."""

import shutil
import socket
from urllib.parse import urlencode

import pytest

marionette = pytest.importorskip("marionette_driver.marionette")
from marionette_driver import By, Wait  # noqa: E402


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("needs firefox on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    offline = {"network.dns.disabled": True}
    log = str(tmp_path / "gecko.log")
    browser = marionette.Marionette(
        bin=program, port=port, headless=True, gecko_log=log, prefs=offline
    )
    browser.start_session()
    browser.timeout.implicit = 60
    yield browser
    browser.quit(in_app=False, clean=True)


def test_charts_search_and_cards_work(firefox, report):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    place = {"chamber": "Дума $x$ </title>: Lower", "section": "window"}
    firefox.navigate(f"{report.as_uri()}#{urlencode(place)}")
    find('.current [data-part="graph"] [data-state="ready"] .point')
    for name, part in (("complexity", ".errorbar"), ("changes", ".bars"), ("positions", ".point")):
        find(f'.current .contents [data-go*="{name}"]').click()
        find(f'.current [data-section="{name}"] [data-state="ready"] {part}')
    find('.current [data-section="members"] input').send_keys("szydlo\ue007")
    assert find("dialog[open] h2").text == "Beata Szydło"
    find("dialog td.title a").click()
    assert find('dialog [aria-label="Each party’s vote"] tbody').text.count("\n") == 2
    firefox.go_back()
    Wait(firefox, 60).until(lambda _: "Beata Szydło" in find("dialog").text.split("\n")[:3])
