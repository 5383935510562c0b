"""What each kind of key may hold. The engine trusts its own state, so what comes from a file is checked first."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mud.content.values import Opening
from mud.engine.core import keys
from mud.engine.rules.belongings import MOST_COINS

Count = Annotated[int, Field(ge=0, le=MOST_COINS)]
Seconds = Annotated[float, Field(ge=0, le=2**40)]
Words = Annotated[str, Field(max_length=100_000)]

_SWITCHES = (
    *(keys.HIDDEN, keys.BROKEN, keys.GIFT, keys.DISTRACTED, keys.SNEAKING, keys.FLAG, keys.SEEN),
    *(keys.FIRED, keys.OVERCOME, keys.IGNORING, keys.CHANNEL_OFF, keys.BRIEF, keys.STATE),
)

VALUE_TYPES: dict[str, Any] = {
    **{kind.name: bool for kind in _SWITCHES},
    **{kind.name: Count for kind in (keys.COINS, keys.EXPERIENCE, keys.TRAINED, keys.PRACTICE, keys.ROLLS)},
    **{kind.name: Words for kind in (keys.PLACE, keys.FOE, keys.NAME, keys.ALIAS, keys.MARK, keys.SETTING)},
    keys.WOUNDS.name: tuple[Count, Seconds, Annotated[float, Field(gt=1e-9)]],
    keys.OPENING.name: Opening,
    keys.EQUIPPED.name: Literal["worn", "wielded"],
    keys.QUEST.name: Literal["active", "done"],
    keys.FACT.name: tuple[Words, Words, Words],
    keys.ATTITUDE.name: Annotated[int, Field(ge=-10, le=10)],
    keys.SPENT.name: tuple[Count, Count],
    keys.DETAIL.name: tuple[Words, Count],
    keys.TIMER.name: tuple[Seconds, Words],
}
