"""The Python that stands in for threads and for an installed NumPy."""

import asyncio

import pytest

import bjwidgets as bj
from bjwidgets.core.waiting import NotYet
from bjwidgets.site.late_files import NUMPY, LateFiles
from bjwidgets.site.second_python import SecondPython, answer


def test_numpy_is_asked_for_once_and_whatever_waits_hears_each_piece_of_news():
    heard = []
    numpy = LateFiles({}, heard.append)
    numpy.find_spec("nothing_of_the_kind")
    assert heard == []
    for message, news in ("Getting the odds", "late"), ("did not arrive", "arrived"):
        with pytest.raises(NotYet, match=message) as wait:
            numpy.find_spec("numpy")
        wait.value.news.add_done_callback(lambda _: heard.append("again"))
        numpy.hear(NUMPY, news, lambda: heard.append("draw"))
    numpy.require(NUMPY)
    assert heard == ["numpy.zip", "draw", "again", "draw", "again"]


def test_a_catalogue_is_asked_for_once_and_only_when_it_is_needed():
    asked = []
    shelf = LateFiles({"de": "Deutsch", "es": "Español"}, asked.append)
    shelf.keep_catalogue("de.mo", b"the page came with this")
    assert shelf.compiled("de") == b"the page came with this"
    for message, news in ("Fetching the language", "late"), ("did not arrive", "arrived"):
        with pytest.raises(NotYet, match=message) as wait:
            shelf.compiled("es")
        shelf.hear("es.mo", news, lambda: None)
        assert wait.value.news.done()
    shelf.keep_catalogue("es.mo", b"and fetched this")
    assert shelf.compiled("es") == b"and fetched this"
    assert asked == ["es.mo"]


def test_jobs_come_back_with_their_results_or_errors_and_a_cancelled_one_is_not_begun():
    asked = []

    async def ask(job):
        asked.append(job)
        if len(asked) == 1:
            raise OSError("the worker did not start")
        return answer(job)

    async def submit_all():
        worker = SecondPython(ask)
        calls = (abs, -1), (abs, -2), (int, "ace"), (bj.VEGAS.replace,)
        futures = [worker.submit(*call) for call in calls]
        futures[1].cancel()
        await asyncio.wrap_future(futures[-1])
        return futures

    lost, _, failed, done = asyncio.run(submit_all())
    assert len(asked) == 3
    with pytest.raises(OSError, match="did not start"):
        lost.result()
    with pytest.raises(ValueError, match="ace"):
        failed.result()
    assert done.result() == bj.VEGAS
