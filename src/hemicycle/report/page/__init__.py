"""The report: one HTML file that needs nothing else."""

from hemicycle.report.page.rendering import render_page

__all__ = ["render_page"]
