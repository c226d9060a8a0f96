"""The buttons that print the chart or a blank worksheet, or save the chart as a picture."""

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.chart_svg import chart_svg
from bjwidgets.locale import phrase, phrase_in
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
            make.button(phrase_in("a button", "Print"), lambda: None, "bj-print-chart"),
            make.button(phrase("Blank worksheet"), lambda: None, "bj-print-worksheet"),
            make.button(phrase("Save picture"), lambda: None, "bj-save-picture"),
        ]
        self._buttons = make.row("bj-buttons", buttons)
        self.widget = make.column("bj-printing", [self._buttons, self._pages])
        make.in_each_voice(self._write_pages)

    def draw(self, chart: PlainChart | None, *, has_buttons: bool = True) -> None:
        """Offer a chart, or nothing while it is being worked out.

        Without the buttons, the browser's own Print command still prints the chart.
        """
        show_if(self._buttons, has_buttons and chart is not None)
        if chart is not self._chart:
            self._chart = chart
            self._write_pages()

    def _write_pages(self) -> None:
        chart = self._chart
        if chart is None:
            self._pages.value = ""
            return
        filled = chart_svg(chart, chart.rules)
        blank = chart_svg(chart, chart.rules, blank=True)
        self._pages.value = (
            f'<template data-page="chart">{filled}</template>'
            f'<template data-page="worksheet">{blank}</template>'
        )
