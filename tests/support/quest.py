"""Saltmarsh's quest from start to finish: each line, and words that its answer holds."""

QUEST = [
    ("north", "Marta looks you over"),
    ("take lantern", "lantern"),
    ("south", "The Quay"),
    ("east", "The Boathouse"),
    ("take crowbar", "crowbar"),
    ("pry crate", "nails shriek"),
    ("take locket", "locket"),
    ("west", "The Quay"),
    ("north", "The Drowned Bell"),
    ("give locket to marta", "brass key"),
    ("unlock trapdoor with brass key", "unlock"),
    ("down", "Barrels"),
    ("take handle", "handle"),
    ("up", "The Drowned Bell"),
    ("south", "The Quay"),
    ("turn winch", "groans down"),
    ("west", "The Beacon"),
    ("light beacon", "beacon roars up"),
]
