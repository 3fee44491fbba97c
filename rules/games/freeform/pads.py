"""Score pads for common games, by title. Each is a set of options, and the highest total wins unless it says."""

from ....events import Options


def _categories(rows: str) -> Options:
    """A game that is scored once, in these rows, and is then due to end."""
    return {"rows": rows, "rounds": rows.count("/") + 1}


PADS: dict[str, Options] = {
    "7 Wonders": _categories("Military/Coins/Wonder/Civilian/Commerce/Guilds/Science"),
    "7 Wonders Duel": _categories("Civilian/Science/Commerce/Guilds/Wonders/Progress/Coins/Military"),
    "Azul": {},
    "Canasta": {"to": 5000, "dealer": True},
    "Carcassonne": _categories("In play/Unfinished/Farms"),
    "Cascadia": _categories("Bears/Elk/Salmon/Hawks/Foxes/Habitats/Habitat bonuses/Nature tokens"),
    "Catan": _categories("Settlements/Cities/Longest road/Largest army/Victory cards"),
    "Cribbage": {"to": 121, "dealer": True},
    "Dominoes": {"to": 100},
    "Euchre": {"to": 10, "dealer": True},
    "Five Crowns": {"wins": "lowest", "rounds": 11, "dealer": True},
    "Flip 7": {"to": 200, "dealer": True},
    "Gin Rummy": {"to": 100, "dealer": True},
    "Golf": {"wins": "lowest", "rounds": 9, "dealer": True},
    "Mexican Train": {"wins": "lowest", "rounds": 13},
    "Poker night": {"money": True},
    "Rummy": {"to": 500, "dealer": True},
    "Scrabble": {},
    "Skyjo": {"wins": "lowest", "to": 100},
    "Ticket to Ride": _categories("Routes/Tickets/Longest path"),
    "Uno": {"to": 500, "dealer": True},
    "Wingspan": _categories("Birds/Bonus cards/Round goals/Eggs/Cached food/Tucked cards"),
}
