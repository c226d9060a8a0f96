"""Rules about imports that import-linter's contracts cannot express."""

import sys

import grimp
import pytest

import bjwidgets as bj


@pytest.mark.parametrize("layer", ["bjwidgets.core", "bjwidgets.art"])
def test_layer_imports_only_the_standard_library(layer):
    graph = grimp.build_graph("bjwidgets", include_external_packages=True, cache_dir=None)
    imported = set()
    for module in {layer, *graph.find_descendants(layer)}:
        for name in graph.find_modules_directly_imported_by(module):
            package = name.partition(".")[0]
            imported.add(package)
    assert imported - sys.stdlib_module_names <= {"bjwidgets"}


def test_to_dataframe_is_still_found_in_storage():
    from bjwidgets.storage import to_dataframe

    assert to_dataframe is bj.to_dataframe
