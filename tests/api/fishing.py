"""A plug-in that uses every part of the API, for the tests here."""

from typing import Annotated, Literal

from mud.api import Caller, Definition, Effect, Item, ItemId, Plugin, Refusal, RoomId, Turn, View, apply, create

plugin = Plugin("fishing")
CAUGHT = plugin.state("caught", default=0)
STOCK = plugin.state("stock", default=3, shared=True)
WEAR = plugin.state("wear", default=0)


class Pool(Definition):
    room: RoomId
    holds: ItemId
    do: tuple[Effect, ...] = ()


POOLS = plugin.section("pools", Pool)


@plugin.verb("fish with {rod}", "用 {rod} 钓鱼")
def fish(turn: Turn, rod: Item) -> None:
    """Cast a line."""
    if not STOCK.get(turn):
        raise Refusal("The water is fished out.")
    STOCK.set(turn, STOCK.get(turn) - 1)
    CAUGHT.set(turn, CAUGHT.get(turn) + 1)
    WEAR.set(turn, WEAR.get(turn, of=rod) + 1, of=rod)
    turn.report("fish", f"You land fish {CAUGHT.get(turn)}.", f"{turn.actor.name} lands a fish.", thing=rod)
    for pool in POOLS.all(turn).values():
        create(turn, pool.holds)
        apply(turn, pool.do)


@plugin.verb("tally", nature="look")
def tally(turn: Turn) -> None:
    """Count the fish."""
    turn.tell(f"{CAUGHT.get(turn)} caught, {STOCK.get(turn)} left.")


@plugin.timer
def bite(turn: Turn, bait: str) -> None:
    turn.tell(f"Something takes the {bait}.")


@plugin.verb("bait hook with {bait} for {minutes} minutes")
def bait_hook(turn: Turn, bait: Literal["worm", "fly"], minutes: int) -> None:
    """Wait for a bite."""
    bite.start(turn, minutes * 60, key=bait)
    turn.tell("You bait the hook.")


@plugin.effect
def restock(turn: Turn, count: int) -> None:
    STOCK.set(turn, count)


@plugin.condition
def has_caught(view: View, count: int) -> bool:
    return CAUGHT.get(view) >= count


@plugin.warning
def pools_are_outdoors(world):
    for name, pool in POOLS.all(world).items():
        if not world.rooms[pool.room].outdoors:
            yield name, f"{name} is indoors"


@plugin.scene
def stock(view: View) -> str:
    return f"{STOCK.get(view)} fish swim here."


@plugin.tool
def scare_fish(turn: Turn, how_many: Annotated[int, "How many flee"]) -> None:
    """Scare fish away, when the player makes a din."""
    STOCK.set(turn, max(0, STOCK.get(turn) - how_many))
    turn.tell("Fish scatter.")


@plugin.saveable
class Diary:
    save_id = "fishing.Diary"

    def __init__(self):
        self.text = "blank"

    def capture_state(self):
        return self.text

    def restore_state(self, state):
        self.text = state


@plugin.command("diary", "[WORDS]", aliases=("log",))
async def diary(caller: Caller, argument: str) -> None:
    """Read or write your {diary}."""
    book = caller.saveable(Diary)
    book.text = argument or book.text
    caller.tell(f"Diary: {book.text}")
