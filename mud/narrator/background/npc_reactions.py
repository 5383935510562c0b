"""NPC reactions: after a player's notable action, one NPC who saw it may respond as a model chooses.

The NPC needs a persona. It may speak, gesture, walk where it wanders anyway, or attack a player whom it is wary of. The
request comes from that player's budget. There is none where the author wrote what happens next, or in a narrated turn,
whose prose gives the reaction.
"""

import asyncio
import logging
import re
from collections import deque

from mud.agent.completion import complete
from mud.agent.model import Message, ModelError, Priority, Request
from mud.agent.prose import sentences_of
from mud.engine.core.outcomes import Event, Outcome
from mud.engine.core.things import Npc
from mud.engine.rules.attitudes import ATTITUDES, WARY, attitude_of
from mud.narrator.services import Audience, NarratorServices
from mud.narrator.truth.check import false_claim

NOTABLE = frozenset({"give", "attack", "defeat", "break", "threaten", "throw", "quest_done"})
SECONDS_BETWEEN = 20
SECONDS_TO_REACT = 20
LONGEST_REACTION = 300
HOUR = 3600
_COMMAND = re.compile(r"(say|emote|attack|go)\b:?\s*(.*)", re.IGNORECASE)

log = logging.getLogger(__name__)


class NpcReactions:
    """Starts and tracks background requests for reactions, within an hourly limit for each player."""

    def __init__(self, services: NarratorServices, per_hour: int) -> None:
        self._services = services
        self._per_hour = per_hour
        self._past: deque[tuple[float, str]] = deque()  # When, and to whom, in the last hour.
        self._pending: dict[str, asyncio.Task[None]] = {}

    def witness(self, player: Audience, outcome: Outcome) -> None:
        """Start a reaction if the outcome holds a notable action that an NPC with a persona saw."""
        # Where the author wrote what happens next, that is the reaction.
        if any(event.verb == "story" for event in outcome.events):
            return
        for event in outcome.events:
            if event.verb in NOTABLE and event.actor == player.character and (npc := self._onlooker(event)):
                if self._services.model.status().state == "ready" and self._spend(player.character):
                    task = self._pending[player.character] = asyncio.create_task(
                        self._react(player, npc, event, outcome)
                    )
                    task.add_done_callback(lambda _task: self._pending.pop(player.character, None))
                return

    def cancel(self, character: str) -> None:
        if task := self._pending.get(character):
            task.cancel()

    async def close(self) -> None:
        for character in self._pending:
            self.cancel(character)
        await asyncio.gather(*self._pending.values(), return_exceptions=True)

    def _onlooker(self, event: Event) -> Npc | None:
        """The NPC who should react: the action's target, or else any witness."""
        view = self._services.engine.view(event.actor)
        seeing = [npc for npc in view.npcs_in(event.room) if npc.id in event.witnesses and npc.definition.persona]
        return min(seeing, key=lambda npc: npc.id != event.other, default=None)

    def _spend(self, character: str) -> bool:
        """Count a reaction against the player's limits, or return False if they are reached."""
        now = asyncio.get_running_loop().time()
        while self._past and self._past[0][0] < now - HOUR:
            self._past.popleft()
        theirs = [when for when, who in self._past if who == character]
        is_too_soon = character in self._pending or (theirs and now - theirs[-1] < SECONDS_BETWEEN)
        if is_too_soon or len(theirs) >= self._per_hour:
            return False
        self._past.append((now, character))
        return True

    async def _react(self, player: Audience, npc: Npc, event: Event, outcome: Outcome) -> None:
        services, engine = self._services, self._services.engine
        remembered = services.memories[player.character].log
        moment = remembered.head
        try:
            reply = await complete(services.model, self._request(player, npc, event), SECONDS_TO_REACT)
        except ModelError as error:
            log.info("%s did not react: %s", npc.name, error)
            return
        line = "".join(sentences_of(reply.text.strip().partition("\n")[0])).strip()
        found = _COMMAND.fullmatch(line)
        if not found or reply.cut_off or len(line) > LONGEST_REACTION or not await services.moderator.allows(line):
            return
        view, verb, words = engine.view(player.character), found[1].casefold(), found[2]
        if verb == "emote":
            words = re.sub(rf"^{re.escape(npc.name)}\s+", "", words, flags=re.IGNORECASE)
            to_the_player = re.sub(rf"\b{re.escape(view.actor.name)}\b", "you", f"{npc.name} {words}")
            if false_claim(to_the_player, view, [outcome], services.names):
                return
        is_rewound = moment not in remembered.lineage
        if view.room == view.place_of(npc.id) == event.room and not is_rewound:
            player.publish(*engine.run_npc(npc.id, f"{verb} {words}", cause=player.character))

    def _request(self, player: Audience, npc: Npc, event: Event) -> Request:
        """The prompt has no topics or memories, since the whole room hears the answer and those may be secrets."""
        services = self._services
        view = services.engine.view(player.character)
        attitude = attitude_of(view, npc, player.character)
        prompt = services.templates.render(
            "reaction",
            world=view.world.settings,
            npc=npc.definition,
            player=view.actor.name,
            attitude=ATTITUDES[attitude],
            seen=str(event.account),
            may_attack=bool(npc.definition.hp) and attitude <= WARY,
            ways=list(view.here.exits) if npc.definition.wanders else [],
        )
        payer = services.memories[player.character].payer
        return Request((Message("user", prompt),), max_tokens=80, priority=Priority.BACKGROUND, payer=payer)
