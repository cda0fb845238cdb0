"""The 2017 paper's user model: the tutor's next acts, from the most recent words."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from dialogue_manager.acts import Act
from dialogue_manager.tutor.burchak import CREDIT, Dialogue

STATISTICS_FILE = Path(__file__).with_name("act_statistics.json")
RECENT_WORDS = 2
"""The n-gram's order: how many of the latest words condition the next move."""
_BACK_OFF = 4.0
"""How many turns' weight a shorter context has, for each distinct move seen in the longer one."""

Move = tuple[Act, ...]
"""The acts of one turn, without their words."""

_TOKEN = re.compile(r"%[a-z]+value|[\w']+|\?")


def move_of(acts: Iterable[Act]) -> Move:
    return tuple(dict.fromkeys(Act(act.act, act.attribute) for act in acts))


def move_name(move: Iterable[Act]) -> str:
    return " ".join(f"{act.act}:{act.attribute}" if act.attribute else act.act for act in move)


@dataclass
class DialogueHistory:
    """What the model remembers of the dialogue about one object."""

    words: list[str] = field(default_factory=list)
    learner_move: Move = ()
    covered: set[str] = field(default_factory=set)
    """The attributes that either side has given a word for."""

    def add(self, by_tutor: bool, text: str, acts: Sequence[Act]) -> None:
        """Append a turn. `text` has the corpus's placeholders in place of attribute words."""
        self.words += ["<tutor>" if by_tutor else "<learner>"]
        self.words += _TOKEN.findall(text.lower().replace("colour", "color"))
        self.covered |= {a.attribute for a in acts if a.attribute and a.act in ("inform", "polar")}
        if not by_tutor:
            self.learner_move = move_of(acts)

    def contexts(self, conditioned: bool = True) -> Iterator[str]:
        """Generate the back-off contexts, broadest first.

        `conditioned` adds the paper's conditions.
        """
        context = ""
        yield context
        if conditioned:
            context = move_name(self.learner_move) or "listen"
            yield context
            context += " | " + " ".join(sorted(self.covered))
            yield context
        for length in range(1, min(RECENT_WORDS, len(self.words)) + 1):
            yield f"{context} | {' '.join(self.words[-length:])}"


class ActModel:
    """Counts of moves in each context, interpolated as by Witten and Bell."""

    def __init__(self, counts: Mapping[str, Mapping[str, int]], conditioned: bool = True) -> None:
        self._counts = counts
        self._conditioned = conditioned
        self._moves = {
            name: tuple(Act(*part.split(":")) for part in name.split()) for name in counts[""]
        }

    @classmethod
    def train(cls, dialogues: Iterable[Dialogue], conditioned: bool = True) -> "ActModel":
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for history, move in tutor_moves(dialogues):
            for context in history.contexts(conditioned):
                counts[context][move_name(move)] += 1
        return cls(counts, conditioned)

    def predict(self, history: DialogueHistory) -> dict[Move, float]:
        chances = dict.fromkeys(self._moves, 0.0)
        for context in history.contexts(self._conditioned):
            if seen := self._counts.get(context):
                prior = _BACK_OFF * len(seen) if context else 0.0
                total = sum(seen.values()) + prior
                for name, chance in chances.items():
                    chances[name] = (seen.get(name, 0) + prior * chance) / total
        return {self._moves[name]: chance for name, chance in chances.items()}

    def to_json(self) -> str:
        rows = ",\n".join(
            f"{json.dumps(context)}: {json.dumps(self._counts[context], sort_keys=True)}"
            for context in sorted(self._counts)
        )
        return f'{{"credit": {json.dumps(CREDIT)}, "counts": {{\n{rows}\n}}}}\n'


@cache
def shipped_model() -> ActModel:
    return ActModel(json.loads(STATISTICS_FILE.read_text(encoding="utf-8"))["counts"])


def tutor_moves(dialogues: Iterable[Dialogue]) -> Iterator[tuple[DialogueHistory, Move]]:
    """Generate each tutor move with the history before it, which the next step changes in place."""
    for dialogue in dialogues:
        history = DialogueHistory()
        for turn in dialogue:
            if turn.by_tutor:
                yield history, move_of(turn.acts)
            history.add(turn.by_tutor, turn.text, turn.acts)
