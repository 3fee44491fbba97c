"""Who is at the table, and what is awaited of them, in words for people."""

from collections.abc import Sequence

from .offers import ANYONE, Card, Fact, Figures, Offer, Order, Outcome, Show
from .offers.hand import for_its_holder
from .ruleset import RuleSet
from .wording import listed


def called(actor: str, rules: RuleSet) -> str:
    """Name an actor in a sentence. A player goes by name, and anyone else gets "the", as in "the priest"."""
    return f"the {actor}" if actor in rules.everyone and actor not in rules.players else actor


def whose(actor: str, rules: RuleSet) -> str:
    return called(actor, rules) + ("'" if actor in rules.crowds else "'s")


def as_sentence(text: str, rules: RuleSet) -> str:
    """Give the text a capital, unless it starts with a player's name, which keeps its spelling."""
    is_named = any(text.startswith((f"{player} ", f"{player}'", f"{player},")) for player in rules.players)
    return text if is_named else text[:1].upper() + text[1:]


def _deed(offer: Offer, rules: RuleSet) -> str:
    """What an offer lets its actor do, as in "roll 3 dice"."""
    if deed := offer.deed():
        return deed
    plain = f'choose "{offer.verb}"' if rules.header.source else offer.verb.replace("-", " ")
    deed = rules.deeds.get(offer.verb, plain)
    return f"{deed} ({offer.remark})" if offer.remark else deed


def _does(actor: str, deed: str, rules: RuleSet) -> str:
    if actor in rules.crowds:
        return deed
    verb, gap, rest = deed.partition(" ")
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s") + gap + rest


def _usual_deed(offer: Offer, rules: RuleSet) -> str | None:
    """What tablelog calls an offer of a designer's, if it has words for that and the designer has none."""
    if offer.verb in rules.deeds:
        return offer.deed()
    if isinstance(offer, Outcome):
        return f'report "{offer.verb}" ({listed(offer.choices, "or")})'
    if isinstance(offer, Card) and offer.verb == "play":
        return f"play a card ({offer.remark})" if offer.remark else "play a card"
    return offer.deed()


def _duty_in_a_designers_words(actor: str, offers: Sequence[Offer], rules: RuleSet) -> str:
    """Word an offer without conjugating its verb, since a designer's verb may be any word of any language."""
    ours = [deed for offer in offers if (deed := _usual_deed(offer, rules))]
    theirs = [offer for offer in offers if not _usual_deed(offer, rules)]
    deeds = [_deed(offer, rules) for offer in theirs if offer.verb in rules.deeds]
    verbs = [_deed(offer, rules).removeprefix("choose ") for offer in theirs if offer.verb not in rules.deeds]
    ours += [f"choose to {listed(deeds, 'or')}"] if deeds else []
    ours += [f"choose {listed(verbs, 'or')}"] if verbs else []
    return " or ".join(_does(actor, deed, rules) for deed in ours)


def _duty(actor: str, offers: Sequence[Offer], rules: RuleSet) -> str:
    if rules.header.source:
        return _duty_in_a_designers_words(actor, offers, rules)
    deeds = [_deed(offer, rules) for offer in offers]
    if len(deeds) > 2:
        return _does(actor, f"choose to {listed(deeds, 'or')}", rules)
    return " or ".join(_does(actor, deed, rules) for deed in deeds)


def awaited(offers: Sequence[Offer], rules: RuleSet) -> str:
    """The offers in words, as in "Snag rolls 3 dice; Mog may lend a die"."""
    needed: dict[str, list[Offer]] = {}
    allowed: dict[str, list[str]] = {}
    instead = shortcut = ""
    if held := for_its_holder(offers):
        offers = [offer for offer in offers if offer not in held]
        instead = f", or whoever has {held[0].only_card} {_does('', held[0].verb, rules)} it"
    for offer in offers:
        if isinstance(offer, Order):
            instead = f", or {called(offer.actor, rules)} {_duty(offer.actor, [offer], rules)}"
        elif isinstance(offer, Show):
            instead = f", or {_duty(offer.actor, [offer], rules)}"
        elif isinstance(offer, Fact) and all(other.optional for other in offers):
            needed.setdefault(offer.actor, []).append(offer)
        elif isinstance(offer, Fact) and any(not other.optional for other in offers if other.actor == offer.actor):
            continue  # It is seldom wanted, and would lengthen the prompt of every turn.
        elif isinstance(offer, Figures) and offer.optional and offer.actor == "table" and not rules.header.source:
            shortcut = f" (or {_deed(offer, rules)})"
        elif offer.optional:
            allowed.setdefault(_deed(offer, rules), []).append(called(offer.actor, rules))
        else:
            needed.setdefault(offer.actor, []).append(offer)
    duties: dict[str, list[str]] = {}
    for actor, own in needed.items():
        duties.setdefault(_duty(actor, own, rules), []).append("anyone" if actor == ANYONE else called(actor, rules))
    parts = [f"{who[0] if len(who) == 1 else 'each of ' + listed(who)} {duty}" for duty, who in duties.items()]
    parts += [f"{listed(who, 'or')} may {deed}" for deed, who in allowed.items()]
    return ("; ".join(parts) + instead + shortcut).removeprefix(", or ")
