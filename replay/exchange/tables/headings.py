"""What the words at the head of a row or a column mean. Any other word there is a player or a label."""

import re

from ....events import fold

_WORDS = {
    "date": "date, day, when, played, played on, play date, date played, game date, timestamp, datum, fecha, data",
    "game": "game, game name, board game, boardgame, title, spiel, jeu, juego, spel, gioco",
    "playing": "playing",
    "player": "player, players, name, names, player name, who, spieler, joueur, jugador, speler",
    "score": "score, scores, points, pts, vp, final score, punkte, puntos, punten",
    "winner": "winner, winners, won, win, won by, sieger, gewinner, gagnant, ganador",
    "team": "team, side",
    "play": "play, play id, game id, game no, game number, play no, play number, match, match id, id, no, nr, session",
    "round": "round, rounds, rnd, rd, hand, hands, deal, turn, hole, leg, frame, category, categories, item, runde, "
    "ronde, manche, ronda, kategorie",
    "note": "note, notes, comment, comments, remarks, location, place played, where, venue, duration, minutes, length",
    "aside": "rank, place, position, pos, average, avg, mean, dealer, time, week, month, year, season, weekday, wins, "
    "difference, diff, margin, seat, player count, number of players",
    "total": "total, totals, grand total, total score, total points, sum, final, final total, overall, summe, gesamt, "
    "totaal, totale, σ, ∑",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split(", ")}
_PART_TOTAL = re.compile(r"\b(sub-?)?totals?\b|\bzwischensumme\b|^(running|cumulative)( score| points)?$|^so far$")
_NUMBERED = re.compile(r"(?:(?:r|rd|rnd|round|hand|deal|turn|hole|leg|frame|game|runde|ronde)\.? ?)?#?([0-9]{1,4})\.?")


def meaning(text: str) -> str:
    """A key of `_WORDS`, "subtotal", or nothing."""
    word = fold(text.replace("_", " ").replace("#", " no")).removesuffix("(s)").strip(" :.*?=")
    return _MEANINGS.get(word, "subtotal" if _PART_TOTAL.search(word) else "")


def is_numbered(text: str) -> bool:
    """Whether it is a round's name, such as 3, R3 or Hand 3."""
    return bool(_NUMBERED.fullmatch(fold(text)))
