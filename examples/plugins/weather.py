"""Weather that changes on a timer. Players outdoors see it, the narrator knows of it, and world files can use it.

also: [{text: Puddles fill the ruts., when: [{weather_is: rain}]}]
do: [{set_weather: storm}]
"""

from typing import Literal

from mud.api import Character, Event, Plugin, Refusal, Turn, View, players_online, room_of

plugin = Plugin("weather")

Sky = Literal["clear", "cloudy", "rain", "storm"]
SKIES: tuple[Sky, ...] = ("clear", "cloudy", "rain", "storm")
LOOKS = {
    "clear": "The sky is clear.",
    "cloudy": "Grey cloud covers the sky.",
    "rain": "Rain is falling.",
    "storm": "A storm is raging.",
}

SKY = plugin.state("sky", default="clear", shared=True)
SOAKED = plugin.state("soaked", default=False)


@plugin.effect
def set_weather(turn: Turn, sky: Sky) -> None:
    if sky != SKY.get(turn):
        SKY.set(turn, sky)
        for player in players_online(turn):
            if room_of(turn, player).outdoors:
                turn.tell(LOOKS[sky], to=player.id)


@plugin.condition
def weather_is(view: View, sky: Sky) -> bool:
    return SKY.get(view) == sky


@plugin.every("10m")
def change(turn: Turn) -> None:
    """Move a step along the list of skies, so that no storm comes out of the blue."""
    now = [*LOOKS].index(SKY.get(turn))
    neighbours = [sky for index, sky in enumerate(SKIES) if abs(index - now) == 1]
    set_weather(turn, turn.dice("weather").choice(neighbours))


@plugin.timer
def dry_off(turn: Turn) -> None:
    SOAKED.clear(turn)
    turn.tell("Your clothes have dried.")


@plugin.on("enter")
def get_wet(turn: Turn, event: Event) -> None:
    if isinstance(turn.actor, Character) and turn.here.outdoors and SKY.get(turn) in ("rain", "storm"):
        if not SOAKED.get(turn):
            turn.tell("The rain soaks you.")
        SOAKED.set(turn, True)
        dry_off.start(turn, "5m")


@plugin.verb("weather", "look at? the? sky|weather", nature="look")
def weather(turn: Turn) -> None:
    """See what the sky is doing."""
    if not turn.here.outdoors:
        raise Refusal("You cannot see the sky from here.")
    turn.tell(LOOKS[SKY.get(turn)])


@plugin.scene
def sky_and_clothes(view: View) -> str:
    sky = LOOKS[SKY.get(view)] if view.here.outdoors else f"Outside: {LOOKS[SKY.get(view)]}"
    return f"{sky} The player is soaked." if SOAKED.get(view) else sky


@plugin.tool
def dry_clothes(turn: Turn) -> None:
    """Dry a soaked player who has found a good way to, such as a fire or a towel."""
    if not SOAKED.get(turn):
        raise Refusal("The player is dry already.")
    SOAKED.clear(turn)
    dry_off.stop(turn)
    turn.tell("You are dry again.")
