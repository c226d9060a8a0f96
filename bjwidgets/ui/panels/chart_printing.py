"""The buttons that print the chart or a blank worksheet, or save the chart as a picture."""

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.chart_svg import chart_svg
from bjwidgets.ui.browser.factory import WidgetFactory, show_if


class ChartPrinting:
    """A row of buttons that printing.js works.

    A browser does not wait for Python once it starts to print. So both pages are sent ahead, and
    are kept out of sight.
    """

    def __init__(self, make: WidgetFactory) -> None:
        self._chart: PlainChart | None = None
        self._pages = make.html("bj-hidden")
        buttons = [
            make.button("Print", lambda: None, "bj-print-chart"),
            make.button("Blank worksheet", lambda: None, "bj-print-worksheet"),
            make.button("Save picture", lambda: None, "bj-save-picture"),
        ]
        self._buttons = make.row("bj-buttons", buttons)
        self.widget = make.column("bj-printing", [self._buttons, self._pages])

    def draw(self, chart: PlainChart | None, *, has_buttons: bool = True) -> None:
        """Offer a chart, or nothing while it is being worked out.

        Without the buttons, the browser's own Print command still prints the chart.
        """
        show_if(self._buttons, has_buttons and chart is not None)
        if chart is self._chart:
            return
        self._chart = chart
        if chart is None:
            self._pages.value = ""
            return
        filled = chart_svg(chart, chart.rules)
        blank = chart_svg(chart, chart.rules, blank=True)
        self._pages.value = (
            f'<template data-page="chart">{filled}</template>'
            f'<template data-page="worksheet">{blank}</template>'
        )
