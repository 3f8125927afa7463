"""No test here reads a clock: each fails by order of events, or by a wait that never ends."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from jdsum.turns import AbandonedError, Gathering, Turns, give_way

PATIENCE = 60


def test_long_work_lets_a_newcomer_through():
    turns, begun, served = Turns(), threading.Event(), threading.Event()

    def long():
        with turns.taking():
            begun.set()
            for _ in range(PATIENCE * 1000):
                if served.wait(0.001):
                    return True
                give_way()

    with ThreadPoolExecutor(1) as pool:
        outlasted = pool.submit(long)
        begun.wait(PATIENCE)
        with turns.taking():
            served.set()
        assert outlasted.result()


def test_unwanted_work_ends_at_its_next_pause_and_frees_the_turn():
    turns, steps = Turns(), []
    with pytest.raises(AbandonedError), turns.taking(lambda: len(steps) < 3):
        for step in range(10):
            steps.append(step)
            give_way()
    assert steps == [0, 1, 2] and not turns._line


def in_line(turns, *calls):
    """Runs the calls with all of them in line before the first begins."""

    def take(call):
        with turns.taking():
            return call()

    with ThreadPoolExecutor(len(calls)) as pool, turns.taking():
        futures = []
        for call in calls:
            futures.append(pool.submit(take, call))
            while len(turns._line) <= len(futures):
                threading.Event().wait(0.001)
    return futures


def test_like_questions_share_a_batch_and_each_gets_its_own_answer():
    turns, batches = Turns(), []

    def work(numbers, factor):
        batches.append((numbers, factor))
        return [number * factor for number in numbers]

    ask = Gathering(turns, work)
    futures = in_line(turns, lambda: ask(1, 10), lambda: ask(2, 7), lambda: ask(3, 10))
    assert [future.result() for future in futures] == [10, 14, 30]
    assert batches == [([1, 3], 10), ([2], 7)]


def test_a_failed_batch_fails_all_in_it_and_no_later_one():
    turns = Turns()
    ask = Gathering(turns, lambda numbers, _: [1 / number for number in numbers])
    futures = in_line(turns, lambda: ask(0, ""), lambda: ask(2, ""))
    assert [type(future.exception()) for future in futures] == [ZeroDivisionError] * 2
    with turns.taking():
        assert ask(2, "") == 0.5


def test_a_batch_outlives_the_visitor_who_began_it():
    turns, left = Turns(), []

    def work(numbers, _):
        left.append(True)
        give_way()
        return numbers

    with turns.taking(lambda: not left):
        assert Gathering(turns, work)(5, "") == 5
