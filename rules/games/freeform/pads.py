"""Score pads for common games, by title. Each is a set of options, and the highest total wins unless it says."""

from ....events import Options

PADS: dict[str, Options] = {
    "7 Wonders": {"rows": "Military/Coins/Wonder/Civilian/Commerce/Guilds/Science"},
    "7 Wonders Duel": {"rows": "Civilian/Science/Commerce/Guilds/Wonders/Progress/Coins/Military"},
    "Azul": {},
    "Canasta": {"to": 5000, "dealer": True},
    "Carcassonne": {"rows": "In play/Unfinished/Farms"},
    "Cascadia": {"rows": "Bears/Elk/Salmon/Hawks/Foxes/Habitats/Habitat bonuses/Nature tokens"},
    "Catan": {"rows": "Settlements/Cities/Longest road/Largest army/Victory cards"},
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
    "Ticket to Ride": {"rows": "Routes/Tickets/Longest path"},
    "Uno": {"to": 500, "dealer": True},
    "Wingspan": {"rows": "Birds/Bonus cards/Round goals/Eggs/Cached food/Tucked cards"},
}
