"""Models that write the generator's parts from a script."""

import itertools
import json

from mud.agent.model import Reply, Status

COLOURS = (
    "amber",
    "azure",
    "beige",
    "coral",
    "ebony",
    "hazel",
    "ivory",
    "jade",
    "khaki",
    "lilac",
    "mauve",
    "ochre",
    "pearl",
    "ruby",
    "sable",
)
NOUNS = (
    "anvil",
    "banner",
    "cradle",
    "drum",
    "easel",
    "flute",
    "gong",
    "harp",
    "inkpot",
    "jar",
    "kettle",
    "ladle",
    "mirror",
    "needle",
    "organ",
)


class Inventor:
    """Makes valid names and sentences, none like another."""

    def __init__(self):
        self._words = (f"{colour}{noun}" for colour, noun in itertools.product(COLOURS, NOUNS))
        self._count = itertools.count()

    def name(self):
        return next(self._words)

    def sentence(self):
        number = next(self._count)
        words = [
            choices[(number * step + number // len(choices)) % len(choices)]
            for step in (1, 3, 7)
            for choices in (COLOURS, NOUNS)
        ]
        return "{} {} beside {} {} under {} {}.".format(*words)

    def json_reply(self, request, **changed):
        """A script for `ScriptedModel`, which fills in the schema that it is sent."""
        wanted = wanted_in(request)
        is_name = {key: "characters" not in text and "spoken" not in text for key, text in wanted.items()}
        return json.dumps({key: self.name() if is_name[key] else self.sentence() for key in wanted} | changed)


def wanted_in(request):
    schema = json.loads(request["messages"][-1]["content"].rpartition("\n")[2])
    return {key: part["description"] for key, part in schema["properties"].items()}


class ScriptedLines:
    """Stands in for the embedded model. `script(line, is_name)` goes on from the line that it is made to begin."""

    context_tokens, max_output_tokens = 4096, 256

    def __init__(self, script=None):
        self.inventor = Inventor()
        self.script = script or self.invent
        self.requests = []
        self.pieces = 0

    def invent(self, _line, is_name):
        return f" {self.inventor.name() if is_name else self.inventor.sentence()}\nNext line: never read."

    async def stream(self, request):
        self.requests.append(request)
        text = self.script(request.messages[-1].content.rpartition("\n")[2], request.max_tokens < 20)
        for at in range(0, min(len(text), 4 * request.max_tokens), 4):
            self.pieces += 1
            yield text[at : at + 4]
        yield Reply(text)

    def status(self):
        return Status("ready")

    async def close(self):
        pass
