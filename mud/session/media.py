"""Pictures and speech, told like any other line: a browser shows or plays them, and a terminal prints the link."""

from mud.text import Text, _

MEDIA_STYLES = frozenset({"picture", "audio"})


def picture(link: str, caption: str) -> Text:
    return _("Picture of {caption}: {link}", caption=caption, link=link).styled("picture")


def audio(link: str) -> Text:
    return _("Listen: {link}", link=link).styled("audio")
