import multiprocessing
import time
from multiprocessing.connection import wait

from game.cli import cores

LARGER_THAN_A_PIPE = 10**7


def test_a_result_that_a_kill_cuts_short_is_worked_out_again(monkeypatch):
    others = set(multiprocessing.active_children())

    def kill_once_sending(pipes):
        ready = wait(pipes)
        time.sleep(0.2)  # The length comes first, and a kill just after it is a clean end of file.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
            worker.join()
        return ready

    monkeypatch.setattr(cores, "wait", kill_once_sending)
    results = cores.spread(bytes, [LARGER_THAN_A_PIPE], cores=1)
    assert list(map(len, results)) == [LARGER_THAN_A_PIPE]
