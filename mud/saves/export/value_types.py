"""The type of value that each kind of state key holds, for validating imports. The engine itself trusts its state."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mud.content.values import Opening
from mud.engine.core import keys
from mud.engine.rules.items.belongings import MOST_COINS

Count = Annotated[int, Field(ge=0, le=MOST_COINS)]
Seconds = Annotated[float, Field(ge=0, le=2**40)]
BoundedText = Annotated[str, Field(max_length=100_000)]

_BOOLEAN_KINDS = (
    *(keys.HIDDEN, keys.BROKEN, keys.GIFT, keys.DISTRACTED, keys.SNEAKING, keys.FLAG, keys.SEEN),
    *(keys.FIRED, keys.OVERCOME, keys.IGNORING, keys.CHANNEL_OFF, keys.BRIEF, keys.STATE, keys.COMPANION),
)

VALUE_TYPES: dict[str, Any] = {
    **{kind.name: bool for kind in _BOOLEAN_KINDS},
    **{kind.name: Count for kind in (keys.COINS, keys.EXPERIENCE, keys.TRAINED, keys.PRACTICE, keys.ROLLS)},
    **{kind.name: BoundedText for kind in (keys.PLACE, keys.FOE, keys.NAME, keys.ALIAS, keys.MARK, keys.SETTING)},
    **{kind.name: BoundedText for kind in (keys.MISSED, keys.ORIGIN, keys.PERSONA, keys.ENDED)},
    keys.ENDING.name: bool,
    keys.COUNTER.name: Annotated[int, Field(ge=-keys.LARGEST_AMOUNT, le=keys.LARGEST_AMOUNT)],
    keys.WOUNDS.name: tuple[Count, Seconds, Annotated[float, Field(gt=1e-9)]],
    keys.OPENING.name: Opening,
    keys.EQUIPPED.name: Literal["worn", "wielded"],
    keys.QUEST.name: Literal["active", "done"],
    keys.FACT.name: tuple[BoundedText, BoundedText, BoundedText],
    keys.ATTITUDE.name: Annotated[int, Field(ge=-10, le=10)],
    keys.SPENT.name: tuple[Count, Count],
    keys.DETAIL.name: tuple[BoundedText, Count],
    keys.TIMER.name: tuple[Seconds, BoundedText],
}
