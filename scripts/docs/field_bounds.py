"""The bounds of a pydantic field, in words."""

from collections.abc import Iterable

from scripts.docs.markdown import number


def range_of(marks: Iterable[object]) -> str:
    """Such as "1 to 100", from a field's metadata. Empty if it has no bounds."""
    marks = [inner for mark in marks for inner in getattr(mark, "metadata", [mark])]
    least, above, most = (
        next((number(getattr(mark, bound)) for mark in marks if getattr(mark, bound, None) is not None), None)
        for bound in ("ge", "gt", "le")
    )
    if least and most:
        return f"{least} to {most}"
    bounds = {"at least": least, "over": above, "at most": most}
    return " and ".join(f"{words} {bound}" for words, bound in bounds.items() if bound)
