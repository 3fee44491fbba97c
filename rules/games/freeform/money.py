"""A pad whose scores are money: currency signs, buy-ins, cash-outs, and who pays whom."""

import re
from typing import NamedTuple

from attrs import frozen

from ....events import Refusal, quoted
from ....events.points import Points, exact, points_text
from ....projections import Table
from ... import RuleSet
from ...forms import Slot, Values
from ...sums import is_only_numbers, read_sum
from .scoring import BLANK, ScoreForm

SIGNS = {"buy-in": -1, "cash-out": 1}
"""What each verb does to a score."""
MISSPELT = re.compile(r"(?:(?P<buy>buys? ?in|bought in|re-?buys?)|cash(?:es|ed)? ?out)\b")
_CURRENCY = re.compile("[$¢£¥\u20a0-\u20c0]")


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Points


def without_currency(text: str) -> str:
    """Drop the currency signs from the amounts that a text starts with. Its label keeps any that it has."""
    words = text.split()
    for index, word in enumerate(words):
        bare = _CURRENCY.sub("", word)
        if not (bare in ("", "+", BLANK, "=", "x", "*") or is_only_numbers(bare)):
            break
        words[index] = bare
    return " ".join(filter(None, words))


def _check_amount(terms: str) -> None:
    if (amount := read_sum(terms)).sets or amount.value < 0:
        why = f"{quoted(terms)} is not an amount that can be put in or taken out."
        raise Refusal("unreadable", why, "Expected 0 or more, such as 20 or 62.50.")


@frozen
class AmountForm(ScoreForm):
    def shape(self) -> str:
        return f"{self.verb} AMOUNT [LABEL]"

    def read(self, text: str) -> Values:
        values = ScoreForm.read(self, without_currency(text))
        _check_amount(values["points"])
        return values

    def read_field(self, slot: Slot, text: str) -> str:
        return ScoreForm.read_field(self, slot, without_currency(text) if slot.name == "points" else text)


def amount_text(amount: Points) -> str:
    """As `20` or `7.50`."""
    text = points_text(amount)
    return f"{text}0" if text[-2:-1] == "." else text


def excess(table: Table) -> Points:
    """How much more has been taken out than was put in."""
    return exact(sum(table.scores.values()))


def excess_text(table: Table) -> str:
    more = excess(table)
    return f"{amount_text(abs(more))} {'more' if more > 0 else 'less'} has been taken out than was put in."


def payments(rules: RuleSet, table: Table) -> list[Payment]:
    """Settle up, with each payment clearing a debt or a claim. Until the end, there are none unless the money adds up.

    A team that has an amount of its own pays, or is paid, as one.
    """
    if excess(table) and not table.turns.over:
        return []
    balances = {player: table.scores[player] for player in rules.seated(table)}
    for team, players in rules.teams(table).items():
        if table.scores[team]:
            balances[team] = table.scores[team] + sum(balances.pop(player) for player in players)
    debts = {who: -amount for who, amount in balances.items() if amount < 0}
    claims = {who: amount for who, amount in balances.items() if amount > 0}
    made: list[Payment] = []
    while debts and claims:
        largest = max(debts, key=debts.__getitem__), max(claims, key=claims.__getitem__)
        even = ((payer, payee) for payer in debts for payee in claims if debts[payer] == claims[payee])
        payer, payee = next(even, largest)
        amount = exact(min(debts[payer], claims[payee]))
        made.append(Payment(payer, payee, amount))
        for owed, who in ((debts, payer), (claims, payee)):
            owed[who] -= amount
            if not owed[who]:
                del owed[who]
    return made
