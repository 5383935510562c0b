"""Stands in for the worker process, over the same pipe. It says the last message back, a word at a time."""

import os
import threading

from mud.agent.local.child import Parent

parent = Parent()
cached = []


def receive(job):
    if job.get("cancel"):
        return
    words = job["messages"][-1]["content"].split()
    if job["cache"]:
        cached.append(job["messages"][0]["content"])
    if words == ["die"]:
        os._exit(3)
    elif words == ["overflow"]:
        parent.send(id=job["id"], fault="context_too_long", detail="too many tokens")
    elif "answers" in job:
        parent.send(id=job["id"], weights=[0 if answer in cached else -9 for answer in job["answers"]])
    else:
        for word in words[: job["max_tokens"]]:
            parent.send(id=job["id"], piece=f"{word} ")
        parent.send(id=job["id"], read=len(words), written=min(len(words), job["max_tokens"]))


parent.listen(receive)
parent.send(ready=True, context_tokens=512)
threading.Event().wait()
