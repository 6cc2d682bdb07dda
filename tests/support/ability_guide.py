"""What the player's guide says of abilities."""

import re

from pbem.reports.guide import standard_guide
from pbem.world.units import Kind
from tests.support.arena import Arena, own

KINDS = {
    "truppa": Kind.TROOP,
    "truppa speciale": Kind.SPECIAL_TROOP,
    "arma": Kind.WEAPON,
    "veicolo di terra": Kind.LAND_VEHICLE,
    "veicolo di mare": Kind.SEA_VEHICLE,
    "veicolo d'aria": Kind.AIR_VEHICLE,
}
POSITION = Arena([own(Kind.TROOP, name="Tamburini")], lands={"F-6": {"Ada": 100}}).position()


def section(title):
    return standard_guide().replace("\\", "").partition(f"\n### {title}\n")[2].partition("\n#")[0]


EXAMPLES = [
    (KINDS[unit], text)
    for unit, text in re.findall(r"^\| (.+?) \| (.+\.) \|$", section("Gli effetti che so giocare"), re.MULTILINE)
]
