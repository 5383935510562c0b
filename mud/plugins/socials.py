"""Socials: gestures such as `smile` and `bow`, made alone or towards someone."""

from mud.api import Character, Npc, Plugin, Text, Turn, _

plugin = Plugin("socials")


def _social(words: str, you: Text, they: Text, you_at: Text, they_at: Text) -> None:
    """Register a verb, with what the actor and the onlookers read when it has no target and when it has one."""
    name = words.partition("|")[0]

    def gesture(turn: Turn, someone: Npc | Character | None = None) -> None:
        """A gesture, alone or towards someone."""
        if someone is None or someone.id == turn.actor.id:
            turn.report("social", you, they, words=name, heard=True)
        else:
            to_them = they_at.given({"other": _("you")})
            turn.report("social", you_at, they_at, other=someone, to_other=to_them, words=name, heard=True)

    gesture.__name__ = name
    plugin.verb(words, f"{words} at|to|with? {{someone}}", chat=True)(gesture)


# fmt: off
_social("smile", _("You smile."), _("{Actor} smiles."),
        _("You smile at {other}."), _("{Actor} smiles at {other}."))
_social("grin", _("You grin."), _("{Actor} grins."),
        _("You grin at {other}."), _("{Actor} grins at {other}."))
_social("laugh", _("You laugh."), _("{Actor} laughs."),
        _("You laugh with {other}."), _("{Actor} laughs with {other}."))
_social("nod", _("You nod."), _("{Actor} nods."),
        _("You nod to {other}."), _("{Actor} nods to {other}."))
_social("wave", _("You wave."), _("{Actor} waves."),
        _("You wave to {other}."), _("{Actor} waves to {other}."))
_social("bow", _("You bow."), _("{Actor} bows."),
        _("You bow to {other}."), _("{Actor} bows to {other}."))
_social("salute", _("You salute."), _("{Actor} salutes."),
        _("You salute {other}."), _("{Actor} salutes {other}."))
_social("shrug", _("You shrug."), _("{Actor} shrugs."),
        _("You shrug at {other}."), _("{Actor} shrugs at {other}."))
_social("sigh", _("You sigh."), _("{Actor} sighs."),
        _("You sigh at {other}."), _("{Actor} sighs at {other}."))
_social("frown", _("You frown."), _("{Actor} frowns."),
        _("You frown at {other}."), _("{Actor} frowns at {other}."))
_social("wink", _("You wink."), _("{Actor} winks."),
        _("You wink at {other}."), _("{Actor} winks at {other}."))
_social("cheer", _("You cheer."), _("{Actor} cheers."),
        _("You cheer {other} on."), _("{Actor} cheers {other} on."))
_social("clap", _("You clap."), _("{Actor} claps."),
        _("You applaud {other}."), _("{Actor} applauds {other}."))
_social("thank|thanks", _("You thank everyone."), _("{Actor} thanks everyone."),
        _("You thank {other}."), _("{Actor} thanks {other}."))
_social("hug", _("You open your arms."), _("{Actor} offers a hug."),
        _("You hug {other}."), _("{Actor} hugs {other}."))
_social("dance", _("You dance a few steps."), _("{Actor} dances a few steps."),
        _("You dance with {other}."), _("{Actor} dances with {other}."))
# fmt: on
