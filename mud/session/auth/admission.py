"""Who may join a game: its settings, and what the session layer needs of them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

Registration = Literal["open", "invite", "closed"]

_SWITCH = {**dict.fromkeys(("true", "yes", "1"), "on"), **dict.fromkeys(("false", "no", "0"), "off")}


def _on_or_off(value: object) -> object:
    return _SWITCH.get(str(value).lower(), value)


class AdmissionSettings(BaseModel):
    """The settings that make a game private."""

    registration: Registration = Field(
        "open", description="who may make an account: anyone, those with an invitation, or nobody"
    )
    guests: Annotated[Literal["on", "off"], BeforeValidator(_on_or_off)] = Field(
        "on", description="whether people may play without an account"
    )


@dataclass(frozen=True, slots=True)
class Admission:
    """The ways into a game. `front_page` is the URL that links begin with, or None if the web port is off."""

    registration: Registration
    allows_guests: bool
    front_page: str | None
