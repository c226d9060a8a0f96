"""The compiled simulator is kept between runs, wherever there is a folder to keep it in."""

from numba.core.caching import CacheImpl

from bjwidgets.lab import kernel


def double(number):
    return 2 * number


def test_a_compiled_function_is_cached():
    assert kernel._compiled()(double).stats.cache_path is not None


def test_a_function_is_compiled_even_if_no_folder_can_be_written(monkeypatch):
    monkeypatch.setattr(CacheImpl, "_locator_classes", [])  # numba's ways of finding a folder
    compiled = kernel._compiled()(double)
    assert compiled(21) == 42
    assert compiled.signatures
    assert compiled.stats.cache_path is None
