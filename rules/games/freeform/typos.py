"""Finding words that are one typing mistake apart. Stored games depend on the answers, so they must not change."""

from ....events import fold

_SHORTEST = 3  # Any two words shorter than this would look like typos of each other.


def is_one_typo(typed: str, meant: str) -> bool:
    """One letter is wrong, missing or extra, or two neighbours are swapped."""
    typed, meant = fold(typed), fold(meant)
    if typed == meant or max(len(typed), len(meant)) < _SHORTEST:
        return False
    same = 0
    while typed[same : same + 1] == meant[same : same + 1]:
        same += 1
    one, other = typed[same:], meant[same:]
    is_swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return is_swapped or one[1:] in (other, other[1:]) or one == other[1:]
