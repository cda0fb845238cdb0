"""A conversation with the real concept learner, about pictures of the built-in table."""

from dataclasses import replace
from functools import cache

from colour_learner.grounding.query import Viewpoint
from colour_learner.grounding.resolver import Resolver
from colour_learner.memory.store import Memory
from colour_learner.values import (
    Belief,
    Guess,
    Label,
    Lesson,
    Mode,
    Scene,
    SceneObject,
    Support,
    View,
    Word,
)
from dialogue_manager.acts import Act, Utterance
from dialogue_manager.conversation import Conversation
from dialogue_manager.language.glossary import Glossary
from dialogue_manager.language.meaning import Context
from dialogue_manager.language.read_back import read_back
from dialogue_manager.policies.policy import Policy
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.ids import new_id
from show_and_tell_app.knowledge.search import search
from show_and_tell_app.locations import models_folder
from show_and_tell_app.table import Table
from support.app import open_learner, view_of

ATTRIBUTES = ("colour", "shape")


def brief(acts):
    """As "inform colour red; ask shape", for tables of cases."""
    return "; ".join(" ".join(filter(None, vars(act).values())) for act in acts)


def context(known="", asked="", proposed="", told="", **more):
    """Words are given as "colour=red shape=coffee_mug", and attributes as "colour shape"."""

    def pairs(text):
        return [tuple(pair.replace("_", " ").split("=")) for pair in text.split()]

    words = [Word(word, name, 1) for name, word in pairs(f"{known} {proposed} {told}")]
    proposed, told = dict(pairs(proposed)), dict(pairs(told))
    unsettled = tuple(name for name in ATTRIBUTES if name not in told)
    more.setdefault("attributes", ATTRIBUTES)
    return Context(Glossary(words), unsettled, (*asked.split(), *proposed), proposed, told, **more)


@cache
def _measured(colour, shape, seed):
    view = view_of(Table(seed).next(colour, shape))
    features = open_learner().features.values()
    return replace(view, features={f.key: f.extract(view.samples) for f in features})


class Props:
    """A `Knowledge` for scenes whose objects are given by their words, with nothing to learn.

    A word with a "?" after it may fit, but not surely.
    """

    mode, edition = Mode.TEACH, 0

    def __init__(self, known, viewpoint=Viewpoint.SAME, synonyms=None):
        self.viewpoint = Viewpoint(viewpoint)
        self.glossary = context(known).glossary
        self.lessons = []
        self._synonyms = synonyms or {}
        self._looks = {}

    def place(self, words, x, y=100, size=20, **fields):
        """An object whose box has that centre."""
        view, half = View(new_id(), ()), size // 2
        self._looks[view.id] = [word.replace("_", " ") for word in words.split()]
        fields = {"view": view, "beliefs": self.believe(view)} | fields
        return SceneObject(new_id(), (x - half, y - half, x + half, y + half), **fields)

    def words(self):
        return self.glossary.words

    def believe(self, view):
        beliefs = dict.fromkeys(ATTRIBUTES, Belief())
        for word in self._looks[view.id]:
            known, sure = self.glossary.find(word.rstrip("?")), not word.endswith("?")
            guess = Guess(known.word, 1.0 if sure else 0.4)
            beliefs[known.attribute] = Belief((guess,), fits=True, sure=sure)
        return beliefs

    def supports(self, views, label):
        word = self._synonyms.get(label.word, label.word)
        looks = [self._looks[view.id] for view in views]
        doubtful = Support(0.4, sure=False, possible=True)
        fits = [(word in look) == label.applies for look in looks]
        return [
            doubtful if f"{word}?" in look else Support(float(fit), fit, fit)
            for look, fit in zip(looks, fits, strict=True)
        ]

    def teach(self, lesson):
        self.lessons.append(lesson)
        return self.believe(lesson.view)

    def apply_edit(self, edit):
        self.lessons.append(edit)

    def resolver(self, scene):
        return Resolver(scene, self.supports, self.viewpoint, scene.topic)

    def find(self, phrase, scene, least_confidence=0.5):
        return search(phrase, self.glossary, self.resolver(scene), least_confidence)

    def conversation(self, scene):
        talk = Conversation(self, Quiet(), ATTRIBUTES, new_id)
        talk.see(replace(scene, showing=new_id()), 0.0)
        return talk


def thing(name, x=0, seed=0, colourless=False):
    """A new object, such as "red cube"."""
    view = replace(_measured(*name.split(), seed), id=new_id(), colourless=colourless)
    return SceneObject(new_id(), (x, 0, x + 50, 50), view=view)


class Inquisitive(Policy):
    """Asks about all that is unsettled, with one guess first if it has one."""

    def decide(self, situation):
        return [
            Act("polar", name, belief.guesses[0].word)
            if belief.guesses and not situation.guesses.get(name)
            else Act("ask", name)
            for name, belief in situation.beliefs.items()
            if name not in situation.settled
        ]


class Quiet(Policy):
    def decide(self, situation):
        return ()


class Desk:
    """Every turn is checked to read back as its own acts."""

    def __init__(self, policy=None, attributes=ATTRIBUTES, learner=None, **options):
        kinds = dict.fromkeys((*ATTRIBUTES, *attributes), "default")
        self.learner = learner or ConceptLearner(Memory(None), models_folder(), kinds)
        self.talk = Conversation(
            self.learner, policy or Inquisitive(), attributes, new_id, **options
        )
        self.now = 0.0
        self.scene = Scene()

    def knows(self, name, times=1, **words):
        for seed in range(1, times + 1):
            told = words or dict(zip(ATTRIBUTES, name.split(), strict=True))
            labels = tuple(Label(*label) for label in told.items())
            self.learner.teach(Lesson(new_id(), thing(name, seed=seed).view, labels))
        return self

    def show(self, *things, still=True, **fields):
        things = [thing(t, 100 * i) if isinstance(t, str) else t for i, t in enumerate(things)]
        topic = things[0].id if things else None
        return self.see(Scene(tuple(things), topic, new_id(), still, **fields))

    def see(self, scene):
        self.scene = self.learner.interpret(scene)
        return self._checked(self.talk.see(self.scene, self.now))

    def say(self, text, id=None, **fields):
        return self._checked(self.talk.hear(Utterance(id or new_id(), text, **fields), self.now))

    def wait(self, seconds):
        self.now += seconds
        return self._checked(self.talk.tick(self.now))

    def words(self):
        return {word.word: word.attribute for word in self.learner.words()}

    def labels(self, about=None):
        """What is stored about an object, by default the one shown: "red", "not blue"."""
        view = (about or self.scene.object(self.scene.topic)).view
        rows = (row for row in self.learner.memory.labels() if row.view_id == view.id)
        return [row.word if row.applies else f"not {row.word}" for row in rows]

    @staticmethod
    def _checked(turn):
        assert turn is None or read_back(turn.text) == turn.acts
        return turn
