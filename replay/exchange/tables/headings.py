"""What the words at the head of a row or a column suggest. Any other word there is a player or a label."""

import re
from functools import lru_cache

from ....events import fold

_WORDS = {
    "date": "date, day, when, played, played on, played at, timestamp, datum, fecha, data, dato",
    "game": "game, board game, boardgame, title, spiel, jeu, juego, spel, gioco",
    "playing": "playing",
    "player": "player, players, name, names, who, person, user, username, spieler, joueur, jugador, speler, nom",
    "score": "score, scores, points, pts, vp, vps, final score, punkte, puntos, punten, punti, pontos, "
    "result, net, profit, cash out, cash-out, cashout",
    "winner": "winner, winners, won, win, won by, victor, sieger, gewinner, gagnant, ganador",
    "place": "rank, ranking, place, placing, placement, position, pos, finish, standing, platz, rang",
    "team": "team, side",
    "play": "play, match, week, night, partie, partida",
    "number": "id, no, nr, num, number, index, session",
    "stake": "buy in, buy-in, buyin, bought in, in",
    "round": "round, rounds, rnd, rd, hand, hands, deal, turn, hole, leg, frame, category, categories, item, runde, "
    "ronde, manche, ronda, kategorie",
    "note": "note, notes, comment, comments, remarks, location, place played, where, venue, duration, minutes, length, "
    "host, went out, expansion, expansions, variant",
    "aside": "average, avg, mean, dealer, time, month, year, season, weekday, wins, losses, difference, diff, "
    "margin, seat, order, turn order, player count, number of players, rules, check, checksum, bid, bids, trump, elo, "
    "rating, par, handicap, tricks, value, spielwert, stake, pot, "
    "best, worst, highest, lowest, median, maximum, minimum",
    "total": "total, totals, grand total, total score, total points, sum, final, final total, overall, aggregate, "
    "combined, summe, gesamt, totaal, totale, σ, ∑",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split(", ")}
_RUNNING = re.compile(r"\b(running|cumulative|cumul|cum|so far)\b")
_PART_TOTAL = re.compile(r"\b(sub-?)?totals?\b|\bzwischensumme\b|^(running|cumulative)( score| points)?$|^so far$")
_NUMBERED = re.compile(r"(?:(?:r|rd|rnd|round|hand|deal|turn|hole|leg|frame|game|runde|ronde)\.? ?)?#?([0-9]{1,5})\.?")
_SCORE_ENDING = re.compile(r"(?i)(.+?)(?:['’]s)?[ _-]+\(?(?:total[ _-])?(?:scores?|points|pts|vp)\)?")
_SCORE_START = re.compile(r"(?i)(?:scores?|points|pts)[ _-]+([^\W\d].*)")
_SEAT = re.compile(
    r"(?:player|name|p) ?(?:[0-9]{1,2}|[a-h])(?: name)?|(?:home|away|visitor)(?: player| team)?|opponent"
    r"|white|black|east|south|west|north"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_PLACES = (
    {"winner": 1, "winners": 1, "runner up": 2, "runner-up": 2, "loser": 99, "losers": 99, "last": 99}
    | dict.fromkeys(("w", "win", "won", "d", "draw"), 1)
    | dict.fromkeys(("l", "loss", "lost"), 99)
)
LOST = 99


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text).replace("_", " ").replace("#", " no")
    return fold(spaced).removesuffix("(s)").strip(" :.*?=")


def meaning(text: str) -> str:
    """A key of `_WORDS`, "subtotal", or nothing."""
    word = _plain(text)
    return _MEANINGS.get(word, "subtotal" if _PART_TOTAL.search(word) else "")


def column_meaning(text: str) -> str:
    """As `meaning`, but a database's headings, such as `game_id` or `is_winner`, are understood word by word."""
    words = re.findall(r"[^\W\d]+", _plain(text))
    if is_numbered(text) or not words:
        return ""
    if _plain(text) in _MEANINGS:
        return meaning(text)
    if is_a_seat(text):
        return "player"
    stem, found = _MEANINGS.get(" ".join(words[:-1]), ""), [_MEANINGS.get(word, "") for word in words]
    if found[-1] == "number":
        return {"game": "play", "play": "play", "round": "round", "player": "player id", "team": "team"}.get(
            stem, "aside"
        )
    if words[-1] in ("name", "title"):
        return stem
    if "aside" in found or words[0] in ("num", "number", "n"):
        return "aside"
    if "total" in found or says_running(text):
        return "subtotal"
    kinds = ("score", "date", "winner", "place", "note")
    return next((kind for kind in kinds if kind in found and "played" not in words[1:]), "")


def says_running(text: str) -> bool:
    return bool(_RUNNING.search(_plain(text)))


def player_in(heading: str) -> str:
    """The name in a heading such as `Ann`, `Ann's score` or `score_ann`."""
    return found[1] if (found := _SCORE_ENDING.fullmatch(heading) or _SCORE_START.fullmatch(heading)) else heading


def is_a_seat(text: str) -> bool:
    """Whether it heads one of several columns of names, such as `Player 2` or `Away`."""
    return bool(_SEAT.fullmatch(_plain(text)))


def place_in(text: str) -> int | None:
    """The finishing place in `2`, `2.0`, `2nd`, `=2`, `T2`, `second place` or `runner-up`."""
    word = _plain(text).removesuffix(" place")
    if found := re.fullmatch(r"(?:t-?|no )?([0-9]{1,3})(?:[.,]0+|st|nd|rd|th|t|º)?", word):
        return int(found[1])
    return _ORDINALS.index(word) + 1 if word in _ORDINALS else _PLACES.get(word)


def round_number(text: str) -> int | None:
    """The number in a round's name, such as 3, R3 or Hand 3."""
    return int(found[1]) if (found := _NUMBERED.fullmatch(fold(text))) else None


def is_numbered(text: str) -> bool:
    return round_number(text) is not None


def names_a_play(text: str) -> bool:
    """Whether it is such as `Game 2`, which may be a whole play or one round."""
    return bool(re.fullmatch(r"(?:game|match|play|week|spiel|partie) ?(?:no ?)?[0-9]{1,4}", _plain(text)))
