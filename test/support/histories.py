"""Random lessons and edits, and a plain model of what should stand after them."""

from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

import pytest

from colour_learner.values import Edit, Label, Lesson, Operation
from show_and_tell_app.ids import new_id
from show_and_tell_app.table import Table
from support.app import open_learner, view_of

WORDS = {"colour": ["red", "blue", "light blue", "sako"], "shape": ["cube", "ball", "cone"]}
TUTORS = ["", "guest"]


@cache
def views():
    table, learner = Table(3), open_learner()
    return [learner.measurer.measured(view_of(table.next())) for _ in range(6)]


@dataclass(eq=False)
class Step:
    tutor: str
    action: Lesson | Edit
    undone: bool = False


@dataclass
class Model:
    """Each lesson is about a view of its own, and may be a correction: a "no" and then a "yes"."""

    steps: list[Step] = field(default_factory=list)
    redoable: dict[str, list[Step]] = field(default_factory=dict)

    def lessons(self):
        lessons = []
        for action in (step.action for step in self.steps if not step.undone):
            if isinstance(action, Lesson):
                lessons.append(action)
            else:
                edited = (replace(each, labels=_edited(each, action)) for each in lessons)
                lessons = [each for each in edited if each.labels]
        return lessons

    def words(self):
        return {label.word for lesson in self.lessons() for label in lesson.labels}

    def do(self, action):
        """Whether it changes anything."""
        tutor, operation = action.tutor, getattr(action, "operation", None)
        stack = self.redoable.setdefault(tutor, [])
        if operation is Operation.UNDO:
            own = [step for step in self.steps if step.tutor == tutor and not step.undone]
            for step in own[-1:]:
                step.undone = True
                stack.append(step)
            return bool(own)
        if operation is Operation.REDO:
            if stack:
                stack.pop().undone = False
                return True
            return False
        before = self.lessons()
        self.steps.append(Step(tutor, action))
        if self.lessons() == before:
            self.steps.pop()
            return False
        stack.clear()
        return True


def _edited(lesson, edit):
    labels = lesson.labels
    match edit.operation:
        case Operation.FORGET:
            return tuple(label for label in labels if label.word != edit.word)
        case Operation.FORGET_ALL:
            return ()
        case Operation.FORGET_TUTOR:
            return () if lesson.tutor == edit.other else labels
        case Operation.FORGET_EXAMPLE if lesson.view.id == edit.other:
            if Label(edit.attribute, edit.word) in labels:
                return tuple(label for label in labels if label.attribute != edit.attribute)
            return tuple(label for label in labels if label.word != edit.word)
        case Operation.RENAME | Operation.MERGE:
            named = [replace(x, word=edit.other) if x.word == edit.word else x for x in labels]
            return tuple(x for x in named if x.applies or replace(x, applies=True) not in named)
    return labels


def random_action(chance, model):
    tutor, attribute = chance.choice(TUTORS), chance.choice(list(WORDS))
    word, other = chance.sample(WORDS[attribute], 2)
    kind = chance.choices(
        [
            "teach",
            "undo",
            "redo",
            "forget",
            "rename",
            "forget_example",
            "forget_tutor",
            "forget_all",
        ],
        [12, 6, 4, 2, 3, 2, 0.5, 0.5],
    )[0]
    examples = [(each.view.id, x) for each in model.lessons() for x in each.labels if x.applies]
    if kind == "teach" or (kind == "forget_example" and not examples):
        denial = [Label(attribute, other, applies=False)] if chance.random() < 0.4 else []
        also = [Label(name, chance.choice(WORDS[name])) for name in WORDS if name != attribute]
        view = replace(chance.choice(views()), id=new_id())
        return Lesson(new_id(), view, (*denial, Label(attribute, word), *also), tutor)
    if kind == "forget_example":
        view_id, label = chance.choice(examples)
        return Edit(new_id(), Operation(kind), label.word, view_id, label.attribute, tutor)
    if kind == "rename":
        operation = Operation.MERGE if other in model.words() else Operation.RENAME
        return Edit(new_id(), operation, word, other, tutor=tutor)
    subject = {"forget": (word,), "forget_tutor": ("", "guest")}.get(kind, ())
    return Edit(new_id(), Operation(kind), *subject, tutor=tutor)


def assert_answers_as_taught(knowledge, lessons):
    fresh = open_learner()
    for lesson in lessons:
        fresh.teach(lesson)
    assert tuple(knowledge.words()) == tuple(fresh.words())
    for view in views()[:3]:
        beliefs = knowledge.believe(view)
        for name, belief in fresh.believe(view).items():
            assert (beliefs[name].fits, beliefs[name].sure) == (belief.fits, belief.sure)
            assert {g.word: g.confidence for g in beliefs[name].guesses} == pytest.approx(
                {g.word: g.confidence for g in belief.guesses}, abs=1e-4
            )


def run_history(robot, seed, steps, upsets):
    """`robot` has `knowledge`, and methods `restart()` and `kill_during(action)`.

    After a kill the request is sent again with its id, as a client would: it must act once.
    """
    chance, model = Random(seed), Model()
    upset_at = chance.sample(range(steps), upsets)
    for number in range(steps):
        action = random_action(chance, model)
        killed = number in upset_at[::2]
        if killed:
            robot.kill_during(action)
        changes = model.do(action)
        if isinstance(action, Lesson):
            robot.knowledge.teach(action)
        else:
            change = robot.knowledge.apply_edit(action)
            assert killed or bool(change) == changes, (number, action)
        if number in upset_at[1::2]:
            robot.restart()
        assert_answers_as_taught(robot.knowledge, model.lessons())
    return model
