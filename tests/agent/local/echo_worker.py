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
    if "answers" not in job and "max_tokens" not in job:
        cached.append(job["messages"][0]["content"])
        parent.send(id=job["id"], read=len(words))
    elif words == ["die"]:
        os._exit(3)
    elif words == ["overflow"]:
        parent.send(id=job["id"], fault="context_too_long", detail="too many tokens")
    elif "answers" in job:
        parent.send(id=job["id"], probabilities=[int(answer in cached) for answer in job["answers"]])
    else:
        for word in words[: job["max_tokens"]]:
            parent.send(id=job["id"], piece=f"{word} ")
        parent.send(id=job["id"], read=len(words), written=min(len(words), job["max_tokens"]))


parent.listen(receive)
parent.send(ready=True, context_tokens=512, device="CPU")
threading.Event().wait()
