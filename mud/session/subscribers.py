"""Subscribes the built-in parts to a game's hooks."""

from collections.abc import Mapping

from mud.character_memory.events import SPEECH_VERBS
from mud.character_memory.memories import Memories
from mud.engine.core.outcomes import Outcome
from mud.media.service import Media
from mud.narrator.narrator import Narrator
from mud.saves import Saves
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.codes import codes_in, is_as_shown
from mud.session.auth.password_leaks import holds_own_password, is_plainly_a_login, logins_in, may_be_a_login
from mud.session.auth.passwords import fingerprint
from mud.session.commands.command import SLASHES, split_slash_command
from mud.session.hooks import Hooks, InputLine
from mud.session.output.outbox import render_all
from mud.session.player import Player
from mud.text import Text, _

PASSWORD_DROPPED = _("You are already logged in. That line looked like a password, so it was not passed on or kept.")
CODE_DROPPED = _("That line looked like it held a code, so it was not passed on or kept. Codes are for logging in.")
REVOKING = ("uninvite", "mud:uninvite")
MOST_CODES_LOOKED_UP = 8  # A line with more that might be codes is dropped unchecked.


def subscribe_password_checks(hooks: Hooks, auth: Authenticator) -> None:
    """Keep a password that is typed in the game away from logs, models and other players."""

    async def drop_leak(line: InputLine) -> bool:
        player, logins = line.player, logins_in(line.text)
        is_a_login = logins and is_plainly_a_login(logins)
        if is_a_login and player.role != "player" and line.text.casefold().startswith("/create "):
            is_a_login = await may_be_a_login(logins, auth)  # "/create iron war-axe" has a login's form too.
        if is_a_login or holds_own_password(line.text, player.name, player.password_fingerprint):
            player.tell(PASSWORD_DROPPED)
            return True
        if logins:
            line.is_secret |= await may_be_a_login(logins, auth)
        return False

    def mark_bare_password(line: InputLine) -> None:
        # Not dropped, because a password may happen to be a command too.
        line.is_secret |= fingerprint(line.text) == line.player.password_fingerprint

    def explain_silence(line: InputLine) -> None:
        if line.is_secret and line.handoff:
            line.player.tell(PASSWORD_DROPPED)

    hooks.line_filters.append(drop_leak)
    hooks.line_began.append(mark_bare_password)
    hooks.line_ended.append(explain_silence)


def subscribe_code_checks(hooks: Hooks, auth: Authenticator) -> None:
    """Do the same for an invitation's or a reset's code. With its dashes, its form is enough: it may have a typo."""

    async def drop_code(line: InputLine) -> bool:
        codes = codes_in(line.text)
        if not codes or (line.text.startswith(SLASHES) and split_slash_command(line.text)[0] in REVOKING):
            return False
        for count, code in enumerate(dict.fromkeys(codes), 1):
            if is_as_shown(code) or count > MOST_CODES_LOOKED_UP or await auth.is_issued(code):
                line.player.tell(CODE_DROPPED)
                return True
        return False

    hooks.line_filters.append(drop_code)


def subscribe_saves(hooks: Hooks, saves: Saves) -> None:
    """Give each line a point that /undo goes back to."""

    def set_undo_point(line: InputLine) -> None:
        if not line.player.is_narrating:  # Chat that interrupts a turn must not split what /undo takes back.
            saves.begin_line(line.player.character)

    hooks.line_began.append(set_undo_point)


def subscribe_memory(hooks: Hooks, memories: Memories) -> None:
    """Log each command with its answer, and let the witnesses of a turn remember it."""

    def log_command(line: InputLine) -> None:
        if line.outcomes:
            character = line.player.character
            told: list[Text] = []
            is_speech = False
            for outcome in line.outcomes:
                told += outcome.told.get(character, ())
                for event in outcome.events:
                    is_speech |= event.verb in SPEECH_VERBS
            memories[character].log_command(line.text, render_all(told, line.player.language), is_speech=is_speech)

    hooks.line_played.append(log_command)
    hooks.turn_published.append(memories.witness)


def subscribe_media(hooks: Hooks, media: Media, players: Mapping[str, Player]) -> None:
    """Request the picture and speech for a line once its answer is complete."""

    def collect_speech(line: InputLine) -> None:
        if line.outcomes:
            media.hear(line.player.character, line.outcomes)

    def request_media(line: InputLine) -> None:
        # Not for a line that interrupted a turn, or one that took the player out of the world.
        if not line.player.is_narrating and players.get(line.player.character) is line.player:
            media.end_line(line.player)

    if media.speaker:
        hooks.line_played.append(collect_speech)
    if media.speaker or media.illustrator:
        hooks.line_ended.append(request_media)


def subscribe_narrator(hooks: Hooks, narrator: Narrator, players: Mapping[str, Player]) -> None:
    """Show the narrator each player's turns, and tell it when /retry can no longer repeat its last one."""

    def end_retry(line: InputLine) -> None:
        if not line.player.is_narrating and (line.handoff or any(outcome.record for outcome in line.outcomes)):
            narrator.disable_retry(line.player.character)

    def witness(outcome: Outcome) -> None:
        if actor := players.get(outcome.actor):
            narrator.witness(actor, outcome)
            if outcome.record and not actor.is_narrating:  # Such as arriving, or following someone.
                narrator.expect_line(actor.character)

    def expect_line(line: InputLine) -> None:
        if not line.player.is_narrating and players.get(line.player.character) is line.player:
            narrator.expect_line(line.player.character)

    hooks.line_played.append(end_retry)
    hooks.line_ended.append(expect_line)
    hooks.turn_published.append(witness)
