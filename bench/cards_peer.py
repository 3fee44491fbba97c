"""OpenSpiel's side of cards.py. It reads one JSON request a line, and answers each on a line.

A request is the name of a method of `Peer`, and its arguments. Cards and bids have tablelog's names, and seats count
from 0. The last seat deals.
"""

import json
import random
import re
import sys
import time

import pyspiel

EXPLORATION = 8.0
"""ISMCTS's `uct_c`, in points."""


def name_of(state, action: int) -> str:
    """Hearts writes the rank first, and the other two games the suit."""
    text = state.action_to_string(state.current_player(), action).replace("Nil", "0")
    return (text[::-1] if text[0] in "CDHS" else text).replace("T", "10")


def legal_moves(state) -> dict[str, int]:
    return {name_of(state, action): action for action in state.legal_actions()}


class Peer:
    def deal(self, rules: str, seats: int, cards: int, seed: int) -> dict:
        settings = {
            "hearts": {"pass_cards": False},
            "spades": {"use_mercy_rule": False},
            "oh-hell": {"players": seats, "num_tricks_fixed": cards},
        }[rules]
        self.state = state = pyspiel.load_game(rules.replace("-", "_"), settings).new_initial_state()
        self.rng, dealt = random.Random(seed), []
        # First come the direction of passing, or the size of a hand and its dealer.
        for action in {"hearts": [0], "spades": [], "oh-hell": [cards, seats - 1]}[rules]:
            state.apply_action(action)
        while state.is_chance_node():
            action = self.rng.choice(state.legal_actions())
            dealt.append(name_of(state, action))
            state.apply_action(action)
        hands = [dealt[seat : seats * cards : seats] for seat in range(seats)]
        return {"hands": hands, "trump": dealt[-1][-1] if rules == "oh-hell" else None}

    def play_at_random(self) -> dict:
        """Each step is the seat, its legal moves and the one that it made. Half the bids are low, so some are made."""
        state, steps = self.state, []
        while not state.is_terminal():
            names = list(legal := legal_moves(state))
            move = self.rng.choice(names[:4] if names[0].isdigit() and self.rng.random() < 0.5 else names)
            steps.append([state.current_player(), names, move])
            state.apply_action(legal[move])
        printed = re.search(r"(?:Tricks Won:|Tricks taken:\s+North East +South +West)([\s\d]+)", str(state))
        tricks = printed and [int(count) for count in printed[1].split()]
        return {"steps": steps, "tricks": tricks, "returns": state.returns()}

    def make(self, move: str) -> None:
        self.state.apply_action(legal_moves(self.state)[move])

    def search(self, simulations: int) -> list:
        """The move that ISMCTS, which is written in C++, would make, and its processor time."""
        seed, policy = self.rng.randrange(2**31), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), EXPLORATION, simulations, -1, policy)
        started = time.process_time()
        action = bot.step(self.state)
        taken = time.process_time() - started
        return [name_of(self.state, action), taken]


if __name__ == "__main__":
    peer = Peer()
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(peer, method)(*arguments)), flush=True)
