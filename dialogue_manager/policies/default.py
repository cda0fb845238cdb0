"""The default policy: ask when the expected gain is worth the tutor's effort.

With several objects in view it adds the 2009 paper's three ideas: it chooses the object that it
would learn most from, checks its weakest word now and then, and draws contrasts.
"""

from collections import deque
from collections.abc import Mapping, Sequence

from colour_learner.attributes import is_asked
from colour_learner.values import Belief, Scene
from dialogue_manager.acts import Act
from dialogue_manager.costs import CONFIRM, INFORM
from dialogue_manager.policies.policy import Policy, Situation

MOST_GUESSES = 2
"""After this many wrong guesses about an attribute, the robot asks openly."""
CHECK_EVERY = 10
"""Dialogues between checks of the weakest word."""
WEAK = 0.9
"""A word whose guesses come out right more often than this needs no check."""
IN_DOUBT = (0.15, 0.85)
"""A contrast is drawn with an object whose chance of sharing the word lies in this range."""
REMEMBERED_OBJECTS = 100
"""How many object ids are kept, so that none is chosen twice."""


class DefaultPolicy(Policy):
    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._record: dict[tuple[str, str], tuple[int, int]] = {}
        """For each attribute and word, the guesses that were right and all that were judged."""
        self._first_guesses: dict[str, str] = {}
        self._told: set[str] = set()
        """The attributes that the tutor has settled in this dialogue."""
        self._visited: deque[str] = deque(maxlen=REMEMBERED_OBJECTS)
        self._since_check = 0
        self._next_check: tuple[str, str] | None = None
        self._check: tuple[str, str] | None = None
        """The attribute and word that this dialogue was started to check."""
        self._contrasted = False

    def begin(self) -> None:
        self._first_guesses, self._told, self._contrasted = {}, set(), False
        self._check, self._next_check = self._next_check, None
        self._since_check += 1

    def decide(self, situation: Situation) -> Sequence[Act]:
        questions = []
        for attribute, belief in situation.beliefs.items():
            if attribute in situation.settled:
                continue
            word = belief.guesses[0].word if belief.guesses else ""
            self._first_guesses.setdefault(attribute, word)
            guesses = situation.guesses.get(attribute, 0)
            if not is_asked(attribute):
                if belief.answer and not guesses and _net_gain(belief) >= 0:
                    questions.append(Act("polar", attribute, word))
                continue
            # After a wrong guess the robot keeps asking, however sure its next guess is.
            if guesses or _net_gain(belief) >= 0 or (attribute, word) == self._check:
                guess = guesses < MOST_GUESSES and _cost_of_guessing(belief) < INFORM
                questions.append(Act("polar", attribute, word) if guess else Act("ask", attribute))
        return questions or self._contrast(situation)

    def observe(self, attribute: str, guessed_right: bool) -> None:
        self._told.add(attribute)
        if word := self._first_guesses.pop(attribute, ""):
            right, judged = self._record.get((attribute, word), (0, 0))
            self._record[attribute, word] = right + guessed_right, judged + 1

    def choose(self, scene: Scene) -> str | None:
        """Pick the next object. None is picked twice, so an ignored question is not repeated."""
        if scene.topic and scene.topic not in self._visited:
            self._visited.append(scene.topic)
        others = {
            thing.id: thing.beliefs
            for thing in scene.objects
            if thing.view and thing.id not in self._visited
        }
        chosen = self._weakest_word_in(others) or _most_to_learn_from(others)
        if chosen:
            self._visited.append(chosen)
        return chosen

    def _weakest_word_in(self, others: Mapping[str, Mapping[str, Belief]]) -> str | None:
        """Pick an object with the least reliable word, if a spot check is due."""
        if self._since_check < CHECK_EVERY:
            return None
        checks = [
            (
                self._success_rate(attribute, answer.word),
                answer.confidence,
                thing,
                attribute,
                answer.word,
            )
            for thing, beliefs in others.items()
            for attribute, belief in beliefs.items()
            if (answer := belief.answer) and is_asked(attribute)
        ]
        if not checks:
            return None
        rate, _, thing, attribute, word = min(checks)
        if rate >= WEAK:
            return None
        self._since_check, self._next_check = 0, (attribute, word)
        return thing

    def _success_rate(self, attribute: str, word: str) -> float:
        """Estimate how often a word's guesses are right, with add-one smoothing."""
        right, marked = self._record.get((attribute, word), (0, 0))
        return (right + 1) / (marked + 2)

    def _contrast(self, situation: Situation) -> Sequence[Act]:
        """Ask, once in a dialogue, whether the word just given also fits a doubtful neighbour."""
        if self._contrasted:
            return ()
        low, high = IN_DOUBT
        doubtful = [
            (abs(guess.confidence - 0.5), other, attribute, guess.word)
            for attribute, belief in situation.beliefs.items()
            if attribute in self._told and belief.answer and is_asked(attribute)
            for other, beliefs in situation.others.items()
            for guess in beliefs.get(attribute, Belief()).guesses
            if guess.word == belief.answer.word and low <= guess.confidence <= high
        ]
        if not doubtful:
            return ()
        self._contrasted = True
        _, other, attribute, word = min(doubtful)
        return (Act("contrast", attribute, word, other),)


def _net_gain(belief: Belief) -> float:
    """Return what an answer is worth, less the expected cost of the cheapest question."""
    return belief.worth - min(_cost_of_guessing(belief), INFORM)


def _cost_of_guessing(belief: Belief) -> float:
    """Return the expected cost of a yes/no question: the verdict, and the word after a no."""
    return CONFIRM + (1 - belief.confidence) * INFORM


def _most_to_learn_from(others: Mapping[str, Mapping[str, Belief]]) -> str | None:
    gains = {
        thing: sum(max(0.0, _net_gain(belief)) for belief in beliefs.values())
        for thing, beliefs in others.items()
    }
    return max((thing for thing in gains if gains[thing] > 0), key=gains.__getitem__, default=None)
