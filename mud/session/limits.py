"""How much one client may ask of the server."""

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
    no_throttle: bool = Field(False, description="lift the per-address and rate limits and token budgets")
    connections_per_address: PositiveInt = Field(20, description="connections that one address may hold open")
    commands_per_second: PositiveFloat = Field(10, description="lines a player may run each second, after a burst")
    failed_logins_per_hour: PositiveInt = Field(20, description="wrong passwords that one address may try")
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
        """Of a WebSocket: twice the longest line, at four bytes a character."""
        return 8 * self.longest_line


def log_limit(limit: str, address: str) -> None:
    """Tell the admin which setting stopped whom."""
    log.warning("A client met a limit", extra={"limit": limit, "address": address})


class Allowance:
    """Up to `burst` at once, earned back at `per_second`."""

    __slots__ = ("_burst", "_checked", "_left", "_per_second")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._left = burst
        self._per_second = per_second
        self._checked = time.monotonic()

    def spend(self, amount: float = 1) -> float:
        """Spend it, into debt if need be, and return the seconds until any debt is paid."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._checked) * self._per_second) - amount
        self._checked = now
        return max(0, -self._left / self._per_second)


class HourlyQuota:
    """So many an hour for each address."""

    def __init__(self, name: str, per_hour: int | None) -> None:
        self._name = name
        self._per_hour = per_hour
        self._allowances: OrderedDict[str, Allowance] = OrderedDict()

    def take(self, address: str) -> bool:
        if self._per_hour is None:
            return True
        household = _household(address)
        allowance = self._allowances.pop(household, None) or Allowance(self._per_hour, self._per_hour / HOUR)
        self._allowances[household] = allowance
        if len(self._allowances) > REMEMBERED_ADDRESSES:
            self._allowances.popitem(last=False)
        if allowance.spend():
            allowance.spend(-1)
            log_limit(self._name, address)
            return False
        return True

    def give_back(self, address: str) -> None:
        if allowance := self._allowances.get(_household(address)):
            allowance.spend(-1)


class Throttle:
    """The limits that `--no-throttle` lifts. They count by address, so that no stranger can lock an account."""

    def __init__(self, settings: LimitSettings) -> None:
        self._settings = settings
        self._connections: Counter[str] = Counter()
        lifted = settings.no_throttle
        self.failed_logins = HourlyQuota("failed_logins_per_hour", None if lifted else settings.failed_logins_per_hour)
        self.new_players = HourlyQuota("new_players_per_hour", None if lifted else settings.new_players_per_hour)

    def admit(self, address: str) -> bool:
        """Count a new connection, unless the address has too many. `release` it when it ends."""
        household = _household(address)
        if self._connections[household] >= self._settings.connections_per_address and not self._settings.no_throttle:
            log_limit("connections_per_address", address)
            return False
        self._connections[household] += 1
        return True

    def release(self, address: str) -> None:
        household = _household(address)
        self._connections[household] -= 1
        if not self._connections[household]:
            del self._connections[household]

    def command_pace(self) -> Allowance | None:
        if self._settings.no_throttle:
            return None
        return Allowance(self._settings.queued_lines, self._settings.commands_per_second)


def _household(address: str) -> str:
    """One home holds a whole IPv6 /64, and would otherwise have an allowance for each address in it."""
    if ":" not in address:
        return address
    parsed = ipaddress.IPv6Address(address)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
