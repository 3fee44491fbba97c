"""The game in words: its entries, its rulings, its prompts, and a sentence for each rule id."""

from collections.abc import Sequence

from ...offers import Offer, Roll
from ...wording import dice, listed
from .amounts import MOVES, Amounts
from .terms import RESULTS, TRIBE, YOU


def titled(name: str) -> str:
    return name.replace("-", " ").title()


ENTRIES = {
    "Snag: ability trap-expert": "Picks trap-expert, sleazy, preacher, secret-stash, connected or back-scratcher.",
    "Snag: draw 10S": "An initiative card, or a card that settles who picks first.",
    "table: order Mog, Zit, Snag, Grub": "A round's initiative, if nobody noted the cards.",
    "Snag: scrap Grub": "Scrap with another faction, or with the tribe.",
    "Snag: talk-smack Grub": "Talk Smack about another faction.",
    "Snag: brag": "Brag to the tribe.",
    "Snag: preach": "The Preacher's own Move.",
    "Snag: get-frisky": "Get Frisky, for a litter next round.",
    "Snag: set-traps": "Set Traps for the invaders.",
    "Snag: roll 6 4 2": "A whole pool. `roll 6 6 ...` counts the other dice as 1-3.",
    "Snag: place 1": "Where the Trap Expert's new trap goes.",
    "Mog: lend Snag": "The Back Scratcher's loan, or anyone's once the chief is dead.",
    "invaders: roll 2": "The die that sizes an attack: a d3, as published.",
    "invaders: draw 7C": "The card that ends a round: any card, `?` or `joker`.",
}

SETTLED = (
    "The supply never runs out.",
    "Only a pool's own dice in hand can be stolen, lost, destroyed, lent or borrowed from it.",
    "A transfer moves as many dice as it can, so an empty target is legal. `lend` needs an own die in hand.",
    "Loans go home straight after the roll that used them, before its result. Until then they last.",
    "Factions outside a dispute pick whenever they like. A dispute's cards go back before round 1.",
    "Drawn initiative cards stay out of the deck.",
    'The published "red card" is the joker: no other reading gives four to seven rounds.',
    "Get Frisky's loss is immediate. A litter that is due after the chief's death is never born.",
    "A crit trap that meets one last invader die pays its owner.",
    "The Preacher may still brag.",
    "Nothing takes a Secret Stash's last own die, for good or on loan. They may lend it once the chief is dead.",
    "The Back Scratcher lends one die a Move. Success is 4-5 or better, after Sleazy, and the reward comes last.",
    "Sleazy, Connected and the Back Scratcher's reward are automatic.",
    "Only 6s matter to an attack, and a tribe that runs out during one counts as empty.",
    "If the traps take every invader die, nobody rolls, loans to the tribe stay, and the card is still drawn.",
    "In the last roll, loans count for their holders and stay with them. The best who tie roll again.",
)

DEEDS = {"ability": "pick an ability", "order": "give the order", "place": "place the trap", "lend": "lend a die"}
LARGER_LOANS = DEEDS | {"lend": "lend dice"}
LARGER_STASH = "{who} keeps the last dice (Secret Stash)."


def trap_effect(amounts: Amounts, result: str) -> str:
    transfers = amounts.moves["set-traps"].get(result, [])
    if len(transfers) == 2 and transfers[0].dice == transfers[1].dice:
        return f"steals {some_dice(transfers[0].dice)}, and so does the tribe"
    verbs = {YOU: "steals", TRIBE: "the tribe steals"}
    return ", and ".join(f"{verbs.get(t.target, 'destroys')} {some_dice(t.dice)}" for t in transfers) or "does nothing"


def ability_effect(who: str, ability: str, amounts: Amounts) -> str:
    """What the ability does. An option may have turned it off."""
    does = {
        "trap-expert": f"{who} will choose where each new trap goes.",
        "preacher": f"{who} may now preach.",
        "sleazy": amounts.adjusted("1-3", "get-frisky", ability) != "1-3" and f"Get Frisky will go better for {who}.",
        "secret-stash": amounts.stash_dice
        and f"Nobody can take {who}'s last {'dice' if amounts.stash_dice > 1 else 'die'}.",
        "connected": amounts.connected_dice and f"{who} will borrow from the tribe for every Scrap.",
        "back-scratcher": amounts.scratcher_dice and f"{who} may lend for a rival's Move, and hope for a favour back.",
    }
    return str(does[ability] or "")


def some_dice(count: int) -> str:
    return "a die" if count == 1 else f"{count} dice"


def prompt(phase: str, offers: Sequence[Offer], playing: int) -> str:
    """The phases that are everyone's would take three lines to spell out. Any other turn gets nothing here."""
    needed = [offer for offer in offers if not offer.optional]
    names, may_skip = [offer.actor for offer in needed], len(needed) < len(offers)
    if len(names) < 2:
        return ""
    who, ending = ("Everyone", "s") if len(names) == playing else (listed(names), "")
    if phase == "abilities":
        return f"{who} pick{ending} an ability" + f", or draw{ending} for first pick" * (may_skip and bool(ending))
    if phase == "initiative":
        return f"{who} draw{ending} a card" + ", or give the order" * may_skip
    if phase != "succession":
        return ""
    rolls = [offer for offer in needed if isinstance(offer, Roll)]
    pools = (
        f"{roll.actor} {roll.count if n else dice(roll.count)}{' (lowest)' * bool(roll.remark)}"
        for n, roll in enumerate(rolls)
    )
    return f"{'Lend, or roll' if may_skip else 'Roll'} for chief: {', '.join(pools)}"


WORDING = {
    **{move: f"{titled(move)} comes up {{value}}." for move in MOVES},
    **{f"{move}.{result}": f"{{what}} ({titled(move)}, {result})" for move in MOVES for result in MOVES[move]},
    **{f"set-traps.{result}": "{what} (trap)" for result in RESULTS},
    "setup": "{what}",
    "abilities": "Abilities",
    "ability": "{who} takes the ability {value}.",
    "reshuffle": "The initiative cards are shuffled back.",
    "initiative": "Initiative",
    "unnoted": "",
    "order": "The order is {value}.",
    "order-over": "",
    "connected": "{what} (Connected)",
    "back-scratcher": "{what} (Back Scratcher)",
    "back-scratcher-reward": "{what} (the Back Scratcher's reward)",
    "secret-stash": "{who} keeps the last die (Secret Stash).",
    "no-dice": "{who} has no more dice to give.",
    "loan-ends": "{what}",
    "litter-due": "{who} will gain a litter of {by} next round.",
    "litter-over": "",
    "litter": "{what} (litter)",
    "trap-set": "{who} sets a {item} trap in place {place}.",
    "trap-met": "The invaders meet {who}'s {item} trap.",
    "attack": "The invaders attack",
    "invaders-arrive": "The invaders come with {count} dice.",
    "repelled": "The tribe holds them off.",
    "damage": "The attack does {value} damage.",
    "attack-damage": "{what} (attack)",
    "overflow": "{what} (the tribe ran out)",
    "invaders-leave": "The invaders leave.",
    "chief-dies": "The joker: the chief is dead!",
    "succession": "The chief is dead",
    "backing": "{what} (backing a claim)",
    "tie": "A tie: {value} roll again.",
    "new-chief": "{winners} is the new chief, and wins.",
}
