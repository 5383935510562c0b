"""Where a player's line goes: to a slash command, to the engine, or on to the narrator."""

from __future__ import annotations

import unicodedata
from functools import partial
from typing import TYPE_CHECKING

from mud.engine.core.outcomes import Handoff, Outcome
from mud.narrator.narrator import Narrator
from mud.session.auth.password_leaks import gives_away_password
from mud.session.auth.passwords import fingerprint
from mud.text import _

if TYPE_CHECKING:
    from mud.session.player import Player

SLASHES = ("/", "／")
ALREADY_IN = _("You are already logged in. That line looked like a password, so it was not passed on or kept.")


async def run_line(player: Player, line: str) -> None:
    if not line:
        return
    if await gives_away_password(player, line):
        player.tell(ALREADY_IN)
    elif line.startswith(SLASHES):
        await _run_slash_command(player, line)
    else:
        await _play(player, line)
    # Not for a line that overtook a turn, or one that took the player out of the world.
    if not player.is_narrating and player.game.players.get(player.character) is player:
        player.game.media.end_line(player)


async def _run_slash_command(player: Player, line: str) -> None:
    name, argument = split_slash_command(line)
    if command := player.game.commands.find(name):
        await command.run(player, argument)
    else:
        player.tell(player.game.commands.explain_unknown(name))


async def _play(player: Player, line: str) -> None:
    game, character = player.game, player.character
    if not player.is_narrating:  # Chat that overtakes a turn must not split what /undo takes back.
        game.saves.begin_line(character)
    reply = game.engine.play(character, line)
    player.publish(*reply.outcomes)
    # A password may happen to be a command too, so the engine has had its turn.
    is_password = fingerprint(line) == player.password_print
    outcomes, handoff, narrator = reply.outcomes, reply.handoff, game.narrator
    if handoff and is_password:
        player.tell(ALREADY_IN)
    elif handoff and not narrator:
        player.publish(*(fallback := game.engine.fall_back(character, handoff)))
        outcomes = outcomes + fallback
    if is_password:
        return
    if outcomes:
        answer = game.post.render_all([text for outcome in outcomes for text in outcome.report], player.language)
        game.memories.log_command(character, line, answer)
        game.media.hear(character, outcomes)
    if narrator and not player.is_narrating and (handoff or any(outcome.record for outcome in outcomes)):
        narrator.disable_retry(character)
    if narrator and handoff:
        await _hand_over(player, narrator, handoff, outcomes)


async def _hand_over(player: Player, narrator: Narrator, handoff: Handoff, earlier: list[Outcome]) -> None:
    if player.is_narrating:  # It overtook as chat between players, and the last of them has just left.
        player.publish(*player.game.engine.fall_back(player.character, handoff))
    else:
        await player.narrate(partial(narrator.answer, player, handoff, earlier))


def split_slash_command(line: str) -> tuple[str, str]:
    name, *argument = line[1:].split(maxsplit=1) or [""]
    return unicodedata.normalize("NFKC", name).casefold(), "".join(argument)
