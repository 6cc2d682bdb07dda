"""What the network tells of a message, of each word and of each mention: the columns of its outputs."""

from itertools import product

from pbem.reader.network.features import LARGEST_NUMBER
from pbem.world.units import FACTORS, Kind

ROLES = ("produce", "move", "fire", "carry", "scrap")
PACTS = tuple(product(("propose", "accept", "refuse", "break"), ("alliance", "truce", "surrender", "ultimatum")))
NUMBERS = tuple(range(LARGEST_NUMBER + 1))  # as a count of units, 0 is "all that are idle"
MOST_TALLIED = 3

# Each is true or false by itself.
TALLIES = tuple(product((*ROLES, "pact"), range(1, MOST_TALLIED + 1)))  # it has at least so many of that sort
OF_MESSAGE = ("unclear", *TALLIES, *PACTS)
OF_WORD = ("name",)  # it is part of a new unit's name

# Of each, just one value is true.
DESIGN: dict[str, tuple[object, ...]] = {
    "kind": tuple(Kind),
    "count": NUMBERS,
    **dict.fromkeys(FACTORS, NUMBERS),
    "ability": (False, True),
    "scrapped": NUMBERS,
}

WIDTHS = {
    "message": len(OF_MESSAGE),
    "word": len(OF_WORD),
    "thing": len(ROLES) + sum(map(len, DESIGN.values())),
    "player": len(PACTS),
    "pair": len(ROLES) + len(NUMBERS),
}
