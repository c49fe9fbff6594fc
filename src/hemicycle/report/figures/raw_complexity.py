"""The paper's index on each window's whole matrix, and K-means beside it."""

import pandas as pd
from matplotlib.figure import SubFigure

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.figures import complexity

SUBJECT = "the raw index of complexity"


def table(chamber: ChamberResults) -> pd.DataFrame:
    return complexity.table(chamber, "complexity")


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    axes = complexity.draw_series(figure, chamber, "complexity")["daa"]
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
