"""The limit on NumPy's threads is shared by the threads that want it."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np  # noqa: F401 (loads the library that is limited)
from threadpoolctl import threadpool_info, threadpool_limits

from bjwidgets.odds import blas


def threads():
    libraries = [each for each in threadpool_info() if each["user_api"] == "blas"]
    return min(library["num_threads"] for library in libraries)


def threads_under_the_limit():
    with blas.one_thread():
        return threads()


def test_two_threads_do_not_wait_for_each_other_and_the_last_lifts_the_limit():
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(1) as other:
        with blas.one_thread():
            assert other.submit(threads_under_the_limit).result(timeout=30) == 1
            assert threads() == 1
        assert threads() == 2
