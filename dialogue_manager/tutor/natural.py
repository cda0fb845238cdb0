"""The natural tutor: the n-gram model chooses among the moves that are true and to the point."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from colour_learner.attributes import words_in
from dialogue_manager import costs
from dialogue_manager.acts import OPEN_QUESTIONS, STATEMENTS, VERDICTS, Act
from dialogue_manager.tutor.burchak import PLACEHOLDERS, read_corpus
from dialogue_manager.tutor.ngram import ActModel, DialogueHistory, Move, move_of, shipped_model
from dialogue_manager.tutor.phrasing import can_phrase, corpus_templates, fill_template, phrase
from dialogue_manager.tutor.strict import named_attributes


@dataclass(frozen=True)
class Demands:
    """What the robot's turn calls on the tutor to answer, by attribute."""

    asked: list[str]
    guessed: dict[str, bool]
    """Whether each guess or statement is right."""
    stated: list[str]
    unclear: list[str]
    unanswerable: list[str | None]

    @classmethod
    def of(cls, acts: Sequence[Act], truth: Mapping[str, str]) -> "Demands":
        """Sort the robot's acts into what is asked, guessed, stated, unclear or unanswerable."""
        demands = cls([], {}, [], [], [])
        for act in acts:
            if act.act == "clarify_request":
                demands.unclear.extend(named_attributes(act.word, truth))
            elif act.act == "polar" and act.other:
                demands.unanswerable.append(None)
            elif act.act in (*OPEN_QUESTIONS, "polar") and act.attribute not in (None, *truth):
                demands.unanswerable.append(act.attribute)
            elif act.act in OPEN_QUESTIONS:
                demands.asked.extend([act.attribute] if act.attribute else truth)
            elif act.act in ("polar", *STATEMENTS) and act.attribute and act.attribute in truth:
                whole = truth[act.attribute]
                right = act.word in (whole, *words_in(act.attribute, whole))
                demands.guessed[act.attribute] = right and demands.guessed.get(act.attribute, True)
                if act.act in STATEMENTS:
                    demands.stated.append(act.attribute)
        return demands

    @property
    def wrong(self) -> list[str]:
        return [attribute for attribute, right in self.guessed.items() if not right]

    def allow(self, move: Move) -> bool:
        """Tell whether a move is true, answers everything, and repeats nothing that was right."""
        verdicts = {act.act for act in move if act.act in VERDICTS}
        told = {act.attribute for act in move if act.act == "inform"}
        if self.wrong:
            fitting = "reject" in verdicts and (not told or told >= set(self.wrong))
        else:
            fitting = verdicts == ({"ack"} if self.guessed else set())
        needless = any(self.guessed.get(attribute or "") for attribute in told)
        return fitting and told >= set(self.asked) and not needless

    def verdicts(self) -> list[Act]:
        """Give a plain yes or no where that is clear, and otherwise one for each attribute."""
        if self.guessed and not self.wrong and not self.asked:
            return [Act("ack")]
        if len(self.guessed) == 1 and not self.asked:
            return [Act("reject")]
        return [Act("ack" if right else "reject", name) for name, right in self.guessed.items()]

    def price(self, move: Move) -> float:
        told = {act.attribute for act in move if act.act == "inform"}
        corrected = told & set(self.stated) & set(self.wrong)
        short = len(self.guessed) - len(corrected) + sum(act.act == "clarify" for act in move)
        return (
            costs.CORRECT * len(corrected)
            + costs.INFORM * len(told - corrected)
            + costs.CONFIRM * short
        )


class NaturalTutor:
    """Talks as the corpus's tutors did. Given a corpus, it also takes its phrasings from it."""

    def __init__(self, random: Random, corpus: Path | None) -> None:
        dialogues = read_corpus(corpus) if corpus else []
        self._model = ActModel.train(dialogues) if dialogues else shipped_model()
        self._templates = corpus_templates(dialogues)
        self._random = random
        self._history = DialogueHistory()

    def begin(self) -> None:
        self._history = DialogueHistory()

    def answer(
        self, robot_text: str, robot_acts: Sequence[Act], truth: Mapping[str, str]
    ) -> tuple[str, float]:
        """Return the reply, which is empty if the tutor only listens, and its cost."""
        self._remember(False, robot_text, robot_acts)
        demands = Demands.of(robot_acts, truth)
        move = self._choose(demands, truth)
        if move in self._templates:
            text = fill_template(self._random.choice(self._templates[move]), truth)
        else:
            text = phrase(move, truth, [*demands.asked, *demands.guessed], self._random)
        self._remember(
            True, text, [Act(a.act, a.attribute, truth.get(a.attribute or "")) for a in move]
        )
        return text, demands.price(move)

    def _choose(self, demands: Demands, truth: Mapping[str, str]) -> Move:
        chances = {
            move: chance
            for move, chance in self._model.predict(self._history).items()
            if demands.allow(move) and all(act.attribute in (None, *truth) for act in move)
        }
        drawn = self._random.choices([*chances], [*chances.values()])[0] if chances else ()
        if not chances or demands.unclear or demands.unanswerable:
            drawn = tuple(Act("inform", name) for name in [*demands.wrong, *demands.asked])
        return move_of(
            [
                *demands.verdicts(),
                *(Act("clarify", attribute) for attribute in demands.unclear),
                *(Act("do_not_know", attribute) for attribute in demands.unanswerable),
                *(act for act in drawn if act.act not in VERDICTS and can_phrase(act)),
            ]
        )

    def _remember(self, by_tutor: bool, text: str, acts: Sequence[Act]) -> None:
        for act in acts:
            if act.word and act.attribute in PLACEHOLDERS:
                word = rf"(?<![\w%]){re.escape(act.word)}(?!\w)"
                text = re.sub(word, PLACEHOLDERS[act.attribute], text.lower())
        self._history.add(by_tutor, text, [_as_tagged(act) for act in acts])


def _as_tagged(act: Act) -> Act:
    """Map an act to the corpus's tags, which have one for any statement and a bare "ack"."""
    if act.act in STATEMENTS:
        return Act("inform", act.attribute)
    return Act("ack") if act.act == "ack" else act
