"""A job for the tests of processes, in a file that a new Python can import quickly."""

from bjwidgets.homework.student_file import read_work


def call_answer(submission):
    return read_work(submission.path).names["answer"]()
