import threading
import time

from mud.agent.local.scheduler import Lane, Scheduler


def job(log, name, steps):
    for _step in range(steps):
        log.append(name)
        yield


def run(scheduler, steps):
    for _step in range(steps):
        scheduler.run_step()


def test_a_pick_overtakes_prose_and_reading_ahead_which_then_go_on():
    scheduler, log = Scheduler(), []
    scheduler.submit(1, Lane.READ_AHEAD, job(log, "ahead", 2))
    run(scheduler, 1)
    scheduler.submit(2, Lane.PROSE, job(log, "prose", 2))
    run(scheduler, 1)
    scheduler.submit(3, Lane.PICK, job(log, "first pick", 1))
    scheduler.submit(4, Lane.PICK, job(log, "second pick", 1))
    run(scheduler, 7)
    assert log == ["ahead", "prose", "first pick", "second pick", "prose", "ahead"]


def test_a_dropped_job_does_no_more():
    scheduler, log = Scheduler(), []
    scheduler.submit(1, Lane.PROSE, job(log, "dropped", 5))
    scheduler.submit(2, Lane.PROSE, job(log, "kept", 5))
    run(scheduler, 1)
    scheduler.drop(1)
    run(scheduler, 2)
    assert log == ["dropped", "kept", "kept"]


def test_background_work_stays_out_of_the_gap_between_a_turns_requests():
    scheduler, log = Scheduler(quiet_seconds=3600), []
    scheduler.submit(1, Lane.BACKGROUND, job(log, "summary", 1))
    scheduler.submit(2, Lane.PICK, job(log, "pick", 1))
    run(scheduler, 2)
    waiting = threading.Thread(target=scheduler.run_step, daemon=True)
    waiting.start()
    time.sleep(0.05)
    scheduler.submit(3, Lane.PROSE, job(log, "prose", 1))
    waiting.join(20)
    assert log == ["pick", "prose"]
