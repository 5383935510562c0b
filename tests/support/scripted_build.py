"""Scripted replies with which a builder's model adds a mill to Saltmarsh."""

from tests.support.scripted_model import call

REQUEST = "add a haunted mill east of the boathouse, with a quest"
MILL = """\
rooms:
  mill:
    name: The Haunted Mill
    description: The wheel turns, though the race is dry.
    exits:
      west: boathouse
quests:
  mill_ghost: {name: The Miller's Rest}
interactions:
  mill_stop_wheel:
    in: mill
    means: stop the wheel
    commands: [stop wheel]
    do:
      - quest: {id: mill_ghost, is: done}
      - tell: The miller sighs, and is gone.
"""
WALK = "> /goto boathouse\n> east\nThe Haunted Mill\n> stop wheel\nmiller sighs\n> west\n"
PLAN = call("finish", text="One room, east of the boathouse.")
WRITE_MILL = call("write_file", path="areas/mill.yaml", content=MILL)
JOIN = call("edit_file", path="areas/harbour.yaml", old="west: quay", new="west: quay\n      east: mill")
WRITE_WALK = call("write_file", path="playtests/mill.txt", content=WALK)
DONE = call("finish", text="A haunted mill stands east of the boathouse.")


def a_mill():
    return [PLAN, [WRITE_MILL, JOIN, WRITE_WALK], DONE]


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def results_in(request):
    return [message["content"] for message in request["messages"] if message["role"] == "tool"]
