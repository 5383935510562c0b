import threading
from queue import Queue

from mud.agent.local.scheduler import Lane, Lanes

PATIENCE = 10


def test_waiting_work_runs_picks_then_prose_then_background():
    lanes, done, release = Lanes(quiet_seconds=0), Queue(), threading.Event()
    lanes.submit(0, Lane.PICK, release.wait)
    for job, lane in enumerate((Lane.BACKGROUND, Lane.PROSE, Lane.PICK), start=1):
        lanes.submit(job, lane, lambda lane=lane: done.put(lane))
    release.set()
    assert [done.get(timeout=PATIENCE) for _ in Lane] == [Lane.PICK, Lane.PROSE, Lane.BACKGROUND]


def test_background_work_pauses_between_tokens_for_a_player():
    lanes, done = Lanes(quiet_seconds=0), Queue()

    def summarise():
        done.put("first token")
        lanes.submit(1, Lane.PICK, lambda: done.put("pick"))
        lanes.wait_for_turn(0)
        done.put("second token")

    lanes.submit(0, Lane.BACKGROUND, summarise)
    assert [done.get(timeout=PATIENCE) for _ in range(3)] == ["first token", "pick", "second token"]


def test_a_dropped_job_never_runs():
    lanes, done, release = Lanes(quiet_seconds=0), Queue(), threading.Event()
    lanes.submit(0, Lane.PICK, release.wait)
    lanes.submit(1, Lane.PROSE, lambda: done.put("dropped"))
    lanes.submit(2, Lane.PROSE, lambda: done.put("kept"))
    lanes.drop(1)
    release.set()
    assert done.get(timeout=PATIENCE) == "kept"
