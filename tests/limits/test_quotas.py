import pytest

from mud.session import limits
from mud.session.limits import HOUR, HourlyQuota, LimitSettings, Throttle


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    return now


def test_a_quota_is_earned_back_and_refusals_cost_nothing(clock):
    quota = HourlyQuota("tries", 2)
    assert [quota.take("192.0.2.1") for _ in range(5)] == [True, True, False, False, False]
    assert quota.take("192.0.2.2")
    clock[0] += HOUR / 2
    assert [quota.take("192.0.2.1") for _ in range(2)] == [True, False]


def test_an_ipv6_network_counts_as_one_address(clock):
    quota = HourlyQuota("tries", 1)
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "192.0.2.1", "::ffff:192.0.2.1"]
    assert [quota.take(address) for address in addresses] == [True, False, True, True, False]


def test_commands_are_slowed_only_after_a_burst(clock):
    pace = Throttle(LimitSettings(commands_per_second=10, queued_lines=30)).command_bucket()
    assert not any(pace.spend() for _ in range(30))
    assert pace.spend() == pytest.approx(0.1)
