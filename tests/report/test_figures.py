from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib import font_manager, get_data_path
from matplotlib.figure import Figure

from hemicycle.report import FIGURES
from hemicycle.report.figures import writing
from hemicycle.report.figures.fonts import choose_fonts

SIGNATURES = {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}


@pytest.fixture(scope="module")
def folder(planted, tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    writing.write_figures(planted.results, folder)
    return folder


@pytest.fixture
def write_one(tmp_path, monkeypatch):
    def write(results, name, formats=("svg",)):
        monkeypatch.setattr(writing, "FORMATS", formats)
        monkeypatch.setattr(writing, "FIGURES", [name])
        writing.write_figures(results, tmp_path)
        return tmp_path / f"{name}.svg"

    return write


def texts(file):
    return [node.text for node in ElementTree.parse(file).iterfind(".//{*}text")]


@pytest.mark.parametrize("name", FIGURES)
def test_each_figure_has_three_formats_and_its_numbers(folder, name):
    for form, signature in SIGNATURES.items():
        assert (folder / f"{name}.{form}").read_bytes().startswith(signature)
    assert b"/Type3" not in (folder / f"{name}.pdf").read_bytes()
    assert "Lower" in set(pd.read_csv(folder / f"{name}.csv")["chamber"])


def test_the_main_figure_has_both_methods_and_their_values(folder, results):
    assert {"DAA", "K-means", "95% interval", "Smoothed"} <= set(texts(folder / "complexity.svg"))
    columns = ["standardised", "standardised_low", "standardised_smooth"]
    drawn = pd.read_csv(folder / "complexity.csv").set_index(["window_id", "method"])[columns]
    expected = results["complexity"].set_index(["window_id", "method"])[columns]
    pd.testing.assert_frame_equal(drawn.sort_index(), expected.sort_index(), atol=1e-5)


def test_null_bands_are_not_drawn_with_the_raw_index(folder):
    assert "Shuffled within parties" in texts(folder / "complexity.svg")
    assert "Shuffled within parties" not in texts(folder / "raw_complexity.svg")


def test_names_stay_text_in_figures_and_spreadsheets(folder, planted):
    assert set(planted.parties) <= set(texts(folder / "cohesion.svg"))
    assert "<i>Coup</i> $y$" in texts(folder / "complexity.svg")
    assert "'=1+1" in set(pd.read_csv(folder / "cohesion.csv")["party"])


def test_a_figure_with_nothing_to_show_says_why(folder):
    assert texts(folder / "cohesion.svg").count("The data names no parties.") == 2


def test_the_same_results_give_the_same_bytes(folder, results, write_one):
    file = write_one(results, "blocs", SIGNATURES)
    for form in [*SIGNATURES, "csv"]:
        assert file.with_suffix(f".{form}").read_bytes() == (folder / f"blocs.{form}").read_bytes()


def test_undated_data_is_drawn_by_roll_call(undated, write_one):
    drawn = texts(write_one(undated, "complexity"))
    assert "Roll call" in drawn
    assert not any("1970" in text for text in drawn)


def test_an_installed_font_supplies_the_letters_that_the_usual_one_lacks(monkeypatch):
    installed = [f"{get_data_path()}/fonts/ttf/{name}.ttf" for name in ("cmr10", "STIXGeneral")]
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: installed)
    figure = Figure()
    text = figure.text(0, 0, "の")
    assert choose_fonts(figure) == []
    assert text.get_fontfamily() == ["DejaVu Sans", "STIXGeneral"]


def test_a_script_that_no_font_has_is_named(results, write_one, monkeypatch, caplog):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    results.about = results.about | {"title": "국회"}
    notice = "No installed font has the HANGUL letters. Install one, such as Noto."
    assert notice in texts(write_one(results, "rebels", ["svg", "png"]))
    assert notice in caplog.messages
