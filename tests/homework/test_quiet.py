"""What is held back while a student's code is tried."""

import threading
import time

from bjwidgets.homework import quiet


def test_only_the_students_thread_has_its_sleep_skipped(monkeypatch):
    slept = []
    monkeypatch.setattr(quiet, "_REAL_SLEEP", slept.append)
    with quiet.quietly():
        time.sleep(1)
        kernels_thread = threading.Thread(target=lambda: time.sleep(2))
        kernels_thread.start()
        kernels_thread.join()
    assert slept == [2]
