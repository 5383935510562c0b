"""Sets the interpreter up for a server: many small turns, and many objects that live as long as a connection."""

import gc

# The default of 700 is fewer than one commit's turns hold, so they would all be walked, and be taken for long-lived.
NEW_OBJECTS_BETWEEN_COLLECTIONS = 5000


def tune_interpreter() -> None:
    gc.set_threshold(NEW_OBJECTS_BETWEEN_COLLECTIONS, 3, 10)
