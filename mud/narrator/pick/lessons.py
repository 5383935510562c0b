"""This style's prompts, as the admin may have overridden them."""

from mud.agent.model import Message
from mud.narrator.pick.prompting import RULE, Lesson
from mud.narrator.templates import Templates

# Those that most turns use come first, in case the model's cache cannot hold them all.
CACHED = ("kind", "verb", "deed", "speech", "answer", "mark", "stat")
OTHERS = ("scenery", "menu")


class Lessons(dict[str, Lesson]):
    def __init__(self, templates: Templates) -> None:
        super().__init__({name: Lesson.parse(templates.source(f"pick/{name}")) for name in (*CACHED, *OTHERS)})
        self._templates = templates

    def filled(self, name: str, **values: object) -> tuple[Message, ...]:
        rendered = self._templates.render(f"pick/{name}", **values)
        return self[name].asking(RULE.split(rendered, maxsplit=1)[-1].strip())
