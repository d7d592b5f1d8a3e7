"""The cache of background jobs."""

from game.ui.shell.jobs import Answers
from game.workers import Workers


def test_a_job_runs_once_and_only_while_it_is_still_asked_for():
    workers, ran = Workers(size=0), []
    answers = Answers(workers)

    def double(number):
        ran.append(number)
        return 2 * number

    assert [answers.get(double, 1), answers.get(double, 2)] == [None, None]
    answers.sweep()
    answers.get(double, 2)
    answers.sweep()
    workers.pump()
    answers.sweep()
    answers.sweep()
    assert answers.get(double, 2) == 4 and answers.get(double, 3) is None
    answers.close()
    answers.get(double, 4)
    workers.pump()
    assert ran == [2]
