"""Hearts, Spades and Oh Hell: their rules and a bot beside OpenSpiel's, and their verdicts as whole commands.

With $EVERY set to a number, only one hand, card or deal in so many is used.
"""

import io
import json
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from measure import NAMES, ms, played, row, table, tlog
from verdicts import EVERY, Commands

from tablelog.events import Chose
from tablelog.replay import Logbook
from tablelog.replay.analysis.bots.seating import seated
from tablelog.replay.analysis.intervals import average
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import decide
from tablelog.rules.referee import Position, Referee
from tablelog.rules.registry import make_header, rules_under

Ask = Callable[..., Any]
"""Calls a method of the peer in cards_peer.py."""

GAMES = ("hearts", "spades", "oh-hell")
HANDS = 1000
TIMED_HANDS, TIMED_CARDS = 2, range(0, 48, 9)
"""The cards are counted from a hand's first."""
MATCHES = {(12,): {1: 200, 30: 80, 300: 25}, (3, 7, 10): {1: 210, 30: 60}}
"""By the sizes of the hands, the deals that are played for each multiple of our bot's time that ISMCTS is given."""


def ask_peer(peer: subprocess.Popen, *request: object) -> Any:
    print(json.dumps(request), file=peer.stdin, flush=True)
    return json.loads(peer.stdout.readline())


def dealt(ask: Ask, rules: str, seats: int, cards: int, seed: int) -> Referee:
    """The peer deals a hand, and our referee is told of it."""
    deal, options = ask("deal", rules, seats, cards, seed), {"hands": str(cards)} if rules == "oh-hell" else {}
    referee = Referee(Position(rules_under(make_header(rules, NAMES[:seats], options))))
    if deal["trump"]:
        referee.enter(Chose("table", "trump", (deal["trump"],)))
    for who, hand in zip(NAMES, deal["hands"], strict=False):
        referee.enter(Chose(who, "holds", tuple(hand)))
    return referee


def is_led_once_spades_are_broken(referee: Referee) -> bool:
    gone = referee.table.drawn("deck")
    return len(gone) % 4 == 0 and any(card[-1] == "S" for card in gone)


def spades_scores_alike(bids: list[int], tricks: list[int]) -> bool:
    return not any(not bids[seat] and tricks[seat] and tricks[seat ^ 2] < bids[seat ^ 2] for seat in range(4))


def compare_a_hand(ask: Ask, rules: str, seed: int) -> Counter[str]:
    seats = 3 + seed % 4 if rules == "oh-hell" else 4
    cards = 1 + seed // 4 % (51 // seats) if rules == "oh-hell" else 13
    referee, theirs, found = dealt(ask, rules, seats, cards, seed), ask("play_at_random"), Counter[str]()
    for seat, legal, move in theirs["steps"]:
        offer = referee.offers[0]
        if offer.verb == "play":
            ours = {card for (card,) in offer.picks()}
            if rules == "spades" and is_led_once_spades_are_broken(referee):
                ours = {card for card in ours if card[-1] != "S"} or ours
            found["cards"] += 1
            found["cards differ"] += (offer.actor, ours) != (NAMES[seat], set(legal))
        referee.enter(Chose(NAMES[seat], offer.verb, (move,)))
    summary, scores = referee.rules.summary(referee.table), [referee.table.scores[who] for who in NAMES[:seats]]
    tricks = [summary["tricks"][who] for who in NAMES[:seats]]
    found["tricks differ"] = theirs["tricks"] not in (None, tricks)
    if rules != "spades" or spades_scores_alike([summary["bids"][who] for who in NAMES[:4]], tricks):
        found["scores"] = 1
        found["scores differ"] = scores != [26 - each if rules == "hearts" else each for each in theirs["returns"]]
    return found


def rules_beside_open_spiel(ask: Ask) -> None:
    headings = (
        "Cards",
        "Player or legal cards differ",
        "Tricks differ",
        "Hands with the same scoring",
        "Scores differ",
    )
    table("Random hands, refereed by tablelog and by OpenSpiel", "Game", "Hands", *headings)
    for rules in GAMES:
        seeds = range(0, HANDS, EVERY)
        found = sum((compare_a_hand(ask, rules, seed) for seed in seeds), Counter())
        counts = [
            len(seeds),
            *map(found.__getitem__, ("cards", "cards differ", "tricks differ", "scores", "scores differ")),
        ]
        row(f"`{rules}`", *(f"{count:,}" for count in counts))
    print(
        "\nOpenSpiel's Spades differs from ours in two rules. It lets nobody with another suit lead a spade, even once"
        " spades are broken, so at those leads only the other suits are compared. It counts the tricks of a failed nil"
        " towards the partner's contract, so a score is left out if that partner fell short. Its Hearts does not give"
        " tricks, whose winners are checked by who leads next."
    )


def timed_verdicts(folder: Path) -> None:
    commands = Commands(folder / "cards.db")
    headings = (
        "The first `whatif`",
        "Cards",
        "A card's `whatif` (target 3 s)",
        "Hands",
        "A hand's `review` (target 30 s)",
    )
    table("Verdicts on 13-trick hands, as whole commands: the median, and the worst", "Game", *headings)
    for rules in GAMES:
        whatifs, reviews, options = [], [], {"hands": "13"} if rules == "oh-hell" else {}
        for seed in range(0, TIMED_HANDS, EVERY):
            hand, name = (
                played(rules, 4, options, lambda draft: draft.referee.table.turns.round > 1, seed),
                f"{rules}-{seed}",
            )
            with Logbook(commands.db) as log:
                log.import_file(io.BytesIO(tlog(hand)), name=name)
            first_card = hand.end - 51
            if not seed:  # It also tries the bot against random play, which is then kept.
                first, _ = commands.run("whatif", f"{name}@{first_card + 1}")
            whatifs += [
                commands.run("whatif", f"{name}@{first_card + seed + card}")[0] for card in TIMED_CARDS[::EVERY]
            ]
            reviews.append(commands.run("review", name)[0])
        cells = [(len(times), f"{ms(statistics.median(times))} ({ms(max(times))})") for times in (whatifs, reviews)]
        row(f"`{rules}`", ms(first), *cells[0], *cells[1])


class Match:
    """Two of our default bots play Oh Hell against two of ISMCTS. Times are of moves that were not forced."""

    def __init__(self, ask: Ask, sizes: Sequence[int], simulations: int) -> None:
        self.ask, self.sizes, self.simulations = ask, sizes, simulations
        self.our_times: list[float] = []
        self.their_times: list[float] = []

    def lead_in_a_hand(self, seed: int, ours: Collection[str]) -> float:
        referee = dealt(self.ask, "oh-hell", 4, self.sizes[seed % len(self.sizes)], seed)
        bots, luck = seated(referee.rules, ["default"] * 4), KeyedLuck(seed, 0)
        while referee.offers:
            offer = referee.offers[0]
            if len(picks := offer.picks()) == 1:
                [[move]] = picks
            elif offer.actor in ours:
                started = time.process_time()
                [move] = decide(referee, bots, luck).words
                self.our_times.append(time.process_time() - started)
            else:
                move, taken = self.ask("search", self.simulations)
                self.their_times.append(taken)
            self.ask("make", move)
            referee.enter(Chose(offer.actor, offer.verb, (move,)))
        return sum(score if who in ours else -score for who, score in referee.table.scores.items()) / 2

    def leads(self, deals: int) -> list[float]:
        """By deal, the points that each of our players is ahead. Each bot plays a deal once from every seat."""
        sides = (NAMES[0:4:2], NAMES[1:4:2])
        return [statistics.mean(self.lead_in_a_hand(seed, ours) for ours in sides) for seed in range(deals)]


def bot_beside_ismcts(ask: Ask) -> None:
    title = "Oh Hell for four: the default bot against OpenSpiel's ISMCTS (target: no worse in the same time)"
    headings = ("Simulations a move", "Its time a move", "Our time a move", "Deals", "Our lead in points a hand (95%)")
    table(title, "Cards each", "Time given", *headings)
    for sizes, deals_by_multiple in MATCHES.items():
        trial = Match(ask, sizes, 30)
        trial.leads(6)
        in_our_time = trial.simulations * statistics.mean(trial.our_times) / statistics.mean(trial.their_times)
        for multiple, deals in deals_by_multiple.items():
            match = Match(ask, sizes, max(2, ceil(multiple * in_our_time)))  # Its first simulation only makes the root.
            lead = average(leads := match.leads(ceil(deals / EVERY)))
            times = [ms(statistics.mean(each)) for each in (match.their_times, match.our_times)]
            interval = f"{lead.p:+.2f} ({lead.low:+.2f} to {lead.high:+.2f})"
            row(", ".join(map(str, sizes)), f"{multiple}x", f"{match.simulations:,}", *times, len(leads), interval)
    print(
        "\nOpenSpiel guesses the rivals' hands by dealing their real cards again, so ISMCTS knows which cards were not"
        " dealt, and our bot does not. With 12 cards each that is only three cards. With fewer it is many."
    )


def main(folder: Path, peers: str) -> None:
    script = Path(__file__).with_name("cards_peer.py")
    with subprocess.Popen([peers, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        rules_beside_open_spiel(partial(ask_peer, peer))
        bot_beside_ismcts(partial(ask_peer, peer))
    timed_verdicts(folder)
