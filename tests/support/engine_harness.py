"""A world played through the engine alone, with no sockets, database or narrator."""

from collections import defaultdict
from copy import copy

from mud.engine.core.clock import GameClock
from mud.engine.core.keys import FLAG, definition_of
from mud.engine.core.state import State
from mud.engine.core.view import View
from mud.engine.engine import GameEngine
from mud.engine.rules.character.quests import quest_stage
from mud.engine.rules.descriptions import room_lines
from mud.engine.rules.items.belongings import add_coins
from mud.engine.rules.travel import teleport


class EngineHarness:
    """An engine whose clock moves only in `wait`."""

    def __init__(self, world, seed=7):
        self.seconds = 0.0
        self.engine = GameEngine(world, seed=seed, clock=GameClock(source=lambda: self.seconds))
        self.unread = defaultdict(list)

    def publish(self, outcomes):
        for outcome in outcomes:
            for character, lines in outcome.told.items():
                self.unread[character] += map(str, lines)

    def join(self, name, room=None, coins=0):
        player = EnginePlayer(self, f"@{name}")
        player.arrival = player.heard_in(self.engine.enter(player.id, name))
        self.engine.run(player.id, lambda turn: add_coins(turn, player.id, coins))
        if room:
            player.appears_in(room)
        return player

    def wait(self, seconds):
        until = self.seconds + seconds
        while (due := self.engine.seconds_until_due()) is not None and self.seconds + due <= until:
            self.seconds += due + 1e-6
            self.publish(self.engine.run_due())
        self.seconds = max(self.seconds, until)

    def assert_nothing_is_stale(self):
        """Each player has the scene that a state with no caches and new indexes would give them."""
        state, fresh = self.engine.state, copy(self.engine.context)
        fresh.state = State(state.items(), fresh.layout.homes)
        for room in {state.place_of(character) for character in state.online}:
            for character in state.present_in(room):
                fresh.state.set_online(character, True)
        assert (state.fighters, state.characters) == (fresh.state.fighters, fresh.state.characters)
        for character in state.online:
            kept, anew = self.engine.view(character), View(fresh, character)
            assert list(map(str, room_lines(kept))) == list(map(str, room_lines(anew)))
            assert kept.reach() == anew.reach()


class EnginePlayer:
    """A character who types straight into the engine."""

    def __init__(self, town, character):
        self.town = town
        self.engine = town.engine
        self.id = character

    def heard_in(self, outcomes):
        return "\n".join(str(line) for outcome in outcomes for line in outcome.told.get(self.id, ()))

    def tries(self, line):
        """What they are told, and whether the engine carried the line out."""
        reply = self.engine.play(self.id, line)
        outcomes = reply.outcomes + (self.engine.fall_back(self.id, reply.handoff) if reply.handoff else [])
        self.town.publish(outcomes)
        self.reads()
        return self.heard_in(outcomes), not any(outcome.refused for outcome in outcomes)

    def types(self, line):
        return self.tries(line)[0]

    def reads(self):
        """What has arrived unasked since their last line."""
        return "\n".join(self.town.unread.pop(self.id, ()))

    def handoff_reason(self, line):
        """Why the line goes to the narrator; None if the engine answers it."""
        handoff = self.engine.play(self.id, line).handoff
        return handoff and handoff.reason

    def does(self, script):
        """Play lines with commas between. `@room` skips the walk there; `line!` repeats until a roll succeeds."""
        heard = ""
        for line in filter(None, map(str.strip, script.split(","))):
            if line.startswith("@"):
                self.appears_in(line[1:])
            elif line.endswith("!"):
                heard = self._persists(line[:-1])
            else:
                heard, done = self.tries(line)
                assert done, f"{line!r} in {self.room}: {heard}"
            while self.engine.is_fighting(self.id):
                self.town.wait(3)
        return heard

    def _persists(self, line):
        for _attempt in range(30):
            heard, _done = self.tries(line)
            if "failure]" not in heard:
                return heard
            self.town.wait(300)
        raise AssertionError(f"{line!r} never succeeded")

    def appears_in(self, room):
        self.engine.run(self.id, lambda turn: teleport(turn, room))

    @property
    def view(self):
        return self.engine.view(self.id)

    @property
    def room(self):
        return self.view.room

    def holds(self, item):
        return any(definition_of(thing.id) == item for thing in self.view.everything_in(self.id))

    def has_flag(self, flag):
        return bool(self.engine.state.get(FLAG, self.id, flag))

    def stage_of(self, quest):
        return quest_stage(self.view, quest)

    def logs_out(self):
        self.town.publish(self.engine.leave(self.id))
        self.reads()

    def logs_in(self):
        """What they read on arriving, and from the timers that were waiting."""
        self.town.publish(self.engine.enter(self.id, self.id.removeprefix("@")))
        self.town.wait(0)
        return self.reads()
