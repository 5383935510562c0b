"""Limits on sizes and rates for each client, and the token buckets that enforce them."""

from __future__ import annotations

import ipaddress
import logging
import time
from collections import Counter, OrderedDict

from pydantic import BaseModel, Field, NonNegativeFloat, PositiveFloat, PositiveInt

REMEMBERED_ADDRESSES = 10_000
HOUR = 3600

log = logging.getLogger(__name__)


class LimitSettings(BaseModel):
    """The settings that limit what one client or address may use."""

    no_throttle: bool = Field(False, description="lift the per-address and rate limits and token budgets")
    connections_per_address: PositiveInt = Field(20, description="connections that one address may hold open")
    commands_per_second: PositiveFloat = Field(10, description="lines a player may run each second, after a burst")
    failed_logins_per_hour: PositiveInt = Field(20, description="wrong passwords and codes that one address may try")
    new_players_per_hour: PositiveInt = Field(30, description="accounts and guests that one address may create")
    login_seconds: PositiveFloat = Field(180, description="time to get from connecting into the world")
    link_dead_seconds: NonNegativeFloat = Field(180, description="time that a character waits for a dropped link")
    # The least lets the longest login through.
    longest_line: int = Field(4000, ge=250, le=20_000, description="characters in a typed line")
    queued_lines: int = Field(100, ge=2, le=10_000, description="lines that wait for one player, and their burst")
    # The least holds the longest answer that is sent in one piece.
    unread_bytes: int = Field(1 << 20, ge=1 << 19, description="output kept for a client that isn't reading")
    telnet_command_bytes: int = Field(16_384, ge=1024, le=1 << 20, description="a burst of telnet negotiation")
    saves_per_player: int = Field(50, ge=1, le=1000, description="named saves that one player may keep")
    marks_per_room: int = Field(6, ge=1, le=100, description="marks that play may leave on one room")

    @property
    def largest_frame(self) -> int:
        """The largest WebSocket frame: twice the longest line, at four bytes a character."""
        return 8 * self.longest_line


def log_limit(limit: str, address: str) -> None:
    """Log that an address reached the limit with this setting name."""
    log.warning("A client met a limit", extra={"limit": limit, "address": address})


class TokenBucket:
    """A rate limiter that holds up to `burst` tokens and refills at `per_second`."""

    __slots__ = ("_burst", "_per_second", "_tokens", "_updated_at")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._tokens = burst
        self._per_second = per_second
        self._updated_at = time.monotonic()

    def spend(self, amount: float = 1) -> float:
        """Take tokens, going into debt if need be, and return the seconds until the debt is paid."""
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._updated_at) * self._per_second) - amount
        self._updated_at = now
        return max(0, -self._tokens / self._per_second)

    def try_spend(self) -> bool:
        """Take one token if there is one, without going into debt."""
        if self.spend():
            self.spend(-1)
            return False
        return True


class HourlyQuota:
    """A number of actions an hour for each address. With `per_hour` None, there is no limit."""

    def __init__(self, name: str, per_hour: int | None) -> None:
        self._name = name
        self._per_hour = per_hour
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def take(self, address: str) -> bool:
        """Count one action, or return False if the address has none left."""
        if self._per_hour is None:
            return True
        block = _address_block(address)
        bucket = self._buckets.pop(block, None) or TokenBucket(self._per_hour, self._per_hour / HOUR)
        self._buckets[block] = bucket
        if len(self._buckets) > REMEMBERED_ADDRESSES:
            self._buckets.popitem(last=False)
        if not bucket.try_spend():
            log_limit(self._name, address)
            return False
        return True

    def refund(self, address: str) -> None:
        if bucket := self._buckets.get(_address_block(address)):
            bucket.spend(-1)


class Throttle:
    """The limits that `--no-throttle` lifts. They count by address, so that a stranger can't lock an account."""

    def __init__(self, settings: LimitSettings) -> None:
        self._settings = settings
        self._connections: Counter[str] = Counter()
        lifted = settings.no_throttle
        self.failed_logins = HourlyQuota("failed_logins_per_hour", None if lifted else settings.failed_logins_per_hour)
        self.new_players = HourlyQuota("new_players_per_hour", None if lifted else settings.new_players_per_hour)

    def admit(self, address: str) -> bool:
        """Count a new connection, unless the address has too many. `release` it when it ends."""
        block = _address_block(address)
        if self._connections[block] >= self._settings.connections_per_address and not self._settings.no_throttle:
            log_limit("connections_per_address", address)
            return False
        self._connections[block] += 1
        return True

    def release(self, address: str) -> None:
        block = _address_block(address)
        self._connections[block] -= 1
        if not self._connections[block]:
            del self._connections[block]

    def command_bucket(self) -> TokenBucket | None:
        """A new rate limiter for one session's lines, or None if limits are lifted."""
        if self._settings.no_throttle:
            return None
        return TokenBucket(self._settings.queued_lines, self._settings.commands_per_second)


def _address_block(address: str) -> str:
    """The key that limits count by. One home has a whole IPv6 /64, so all its addresses count as one."""
    if ":" not in address:
        return address
    parsed = ipaddress.IPv6Address(address)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
