"""Long-term memory for a chat model: a branching log, a context window, summaries, facts and search.

See docs/internals/memory.md. The names exported here are public; the submodules are not.
"""

from memory.embedders.api import ApiEmbedder
from memory.embedders.embedder import Embedder, EmbedderError
from memory.embedders.local import LocalEmbedder
from memory.entries import Entry, Kind
from memory.facts import Basis
from memory.library import Library
from memory.memory import Memory
from memory.model import Answer, Task
from memory.recall import Recall
from memory.stores.jsonl import JsonlStore
from memory.stores.sql import SqlStore
from memory.stores.store import Store, StoreError
from memory.tokens import estimate_tokens, token_budget

__all__ = [
    "Answer",
    "ApiEmbedder",
    "Basis",
    "Embedder",
    "EmbedderError",
    "Entry",
    "JsonlStore",
    "Kind",
    "Library",
    "LocalEmbedder",
    "Memory",
    "Recall",
    "SqlStore",
    "Store",
    "StoreError",
    "Task",
    "estimate_tokens",
    "token_budget",
]
