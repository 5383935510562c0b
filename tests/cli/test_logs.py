import json
import logging

import pytest

from mud.cli.logs import REFUSALS_AT_ONCE, LogSettings, start_logging
from mud.session import limits

log = logging.getLogger("mud.tested")


@pytest.fixture
def logged(capsys):
    yield lambda: capsys.readouterr().err.splitlines()
    start_logging(LogSettings())


def test_nobodys_words_can_pose_as_an_event_or_steer_a_terminal(logged):
    start_logging(LogSettings())
    log.info("Left out")
    log.warning("It said %s", "\x1b[2J\r\n2030-01-01 ERROR", extra={"player": "Zoë", "why": 'a "b"\n'})
    first, second = logged()
    assert first.endswith(r" WARNING It said \x1b[2J\r")
    assert second == r'  2030-01-01 ERROR player=Zoë why="a \"b\"\n"'


def test_json_is_one_object_a_line_with_its_fields_and_traceback(logged):
    start_logging(LogSettings(log_format="json", log_level="info"))
    logging.getLogger("asyncssh").info("A library's news")
    log.info("It broke", extra={"player": "Ada"}, exc_info=ValueError("half\nway"))
    (event,) = map(json.loads, logged())
    assert event.pop("time").endswith("+00:00")
    told = {"level": "info", "logger": "mud.tested", "message": "It broke", "player": "Ada"}
    assert event == told | {"traceback": "ValueError: half\nway"}


def test_a_flood_of_refusals_is_thinned_and_counted(logged, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    start_logging(LogSettings())
    for _ in range(REFUSALS_AT_ONCE + 500):
        limits.log_limit("connections_per_address", "192.0.2.1")
    assert len(logged()) == REFUSALS_AT_ONCE
    now[0] += 1
    limits.log_limit("unread_bytes", "192.0.2.2")
    assert logged()[0].endswith("A client met a limit limit=unread_bytes address=192.0.2.2 left_out=500")
