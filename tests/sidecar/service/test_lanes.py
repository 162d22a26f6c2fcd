import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from device_agent_protos.clock import Deadline
from device_agent_sidecar.service.lanes import Lane, OverloadedError
from tests.support.services import eventually


def test_calls_run_in_order_of_arrival_and_one_too_many_is_refused():
    lane, order, release = Lane("local", width=1, queue=3, retry_after_s=0.5), [], threading.Event()

    def call(number):
        with lane.turn(Deadline.after(60)):
            release.wait(60)
            order.append(number)

    with ThreadPoolExecutor(4) as pool:
        for number in range(4):
            pool.submit(call, number)
            eventually(lambda number=number: len(lane) == number + 1)
        with pytest.raises(OverloadedError, match=r"retry after 0\.5 s"):
            call(4)
        release.set()
    assert (order, len(lane)) == ([0, 1, 2, 3], 0)


def test_a_call_that_runs_out_of_time_in_the_queue_gives_up_its_place():
    lane = Lane("local", width=1, queue=1, retry_after_s=1)
    with lane.turn(Deadline.after(60)):
        with pytest.raises(TimeoutError), lane.turn(Deadline.after(0.01)):
            pass
        assert len(lane) == 1
