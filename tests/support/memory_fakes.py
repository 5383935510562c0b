"""Fake models for a memory, and functions that fill one with turns."""

import inspect
import re
import zlib

import numpy as np

from memory import Answer, Embedder, Kind
from memory.model import instructions

SYNONYMS = {"hound": "terrier", "dog": "terrier", "pet": "terrier"}


class ThesaurusEmbedder(Embedder):
    """A bag of words in which a few synonyms count as one word. `seen` lists all that it was asked to encode."""

    def __init__(self, name="thesaurus", width=256):
        super().__init__(name)
        self.width = width
        self.seen = []

    async def encode(self, texts):
        self.seen += texts
        vectors = np.zeros((len(texts), self.width), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in re.findall(r"\w{3,}", text.lower()):
                vector[zlib.crc32(SYNONYMS.get(word, word).encode()) % self.width] = 1
        return vectors


def job_of(system_prompt):
    return next((job for job in ("history", "summary", "facts") if system_prompt == instructions(job)), None)


class FakeMemoryModel:
    """A model that answers each job with a string, an Answer, None, or a function of the task."""

    def __init__(self, **answers):
        self.answers = {"history": "Little happened.", "summary": "All in all, little.", "facts": "NONE"} | answers
        self.tasks = {job: [] for job in self.answers}

    async def __call__(self, task):
        job = job_of(task.instructions)
        self.tasks[job].append(task)
        answer = self.answers[job]
        answer = answer(task) if callable(answer) else answer
        answer = await answer if inspect.isawaitable(answer) else answer
        return Answer(answer) if isinstance(answer, str) else answer


async def turn(memory, line, reply="So it goes.", settle=True):
    """One narrated turn, in the order that the game takes it. Gives the player's entry."""
    (await memory.recall()).window(budget=100_000)
    entry = memory.add(Kind.USER, line, speaker="Ada")
    memory.add(Kind.ASSISTANT, reply, speaker="Narrator")
    memory.reflect()
    if settle:
        await memory.settle()
    return entry


async def idle(memory, turns):
    for number in range(turns):
        await turn(memory, f"I watch cloud {number}")


def texts(entries):
    return [entry.text for entry in entries]
