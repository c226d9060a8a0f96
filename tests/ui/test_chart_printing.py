"""The pages that the Chart panel sends ahead to be printed."""

import bjwidgets as bj


def test_the_pages_are_those_of_to_svg_and_follow_the_rules(show, tmp_path):
    screen = show()
    for preset in "Vegas", "European":
        screen.click("House rules", preset, "New game", "Yes", "Chart")
        [printing] = screen.find("bj-printing")
        sent = printing.children[-1].value
        chart = bj.basic_strategy(screen.table.rules)
        for name, blank in ("chart", False), ("worksheet", True):
            chart.to_svg(tmp_path / "page.svg", blank=blank)
            page = (tmp_path / "page.svg").read_text("utf-8")
            assert f'<template data-page="{name}">{page}</template>' in sent
