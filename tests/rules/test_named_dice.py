"""Dice with named faces: typing them, their chances, and all that works with any other entry."""

import io
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

import pytest
from helpers import ROOT, entries

from tablelog.events import Refusal
from tablelog.replay import check_rules
from tablelog.replay.analysis.dice import dice
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.verdicts.whatif import whatif
from tablelog.replay.prompting import *  # COMPLETE
from tablelog.rules import NamedDice, Throw
from tablelog.rules.offers import kinds_of
