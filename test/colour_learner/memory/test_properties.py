from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colour_learner.errors import Refusal
from colour_learner.memory.purging import purge
from colour_learner.values import Label, Lesson, Operation
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.ids import new_id
from show_and_tell_app.table import Table
from support.app import edit, open_learner, view_of

WORDS = st.sampled_from(["red", "sako", "light blue"])
LABELS = st.builds(Label, st.sampled_from(["colour", "shape"]), WORDS, st.booleans())
LESSONS = st.tuples(st.integers(0, 3), st.lists(LABELS, min_size=1, max_size=3))
EDITS = st.tuples(st.sampled_from(Operation), WORDS, WORDS)


@cache
def views():
    table, learner = Table(3), open_learner()
    return [learner.measurer.measured(view_of(table.next())) for _ in range(4)]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(LESSONS | LESSONS | EDITS, max_size=12))
def test_after_any_history_a_restart_gives_the_same_answers_and_no_picture_is_unused(steps):
    learner = open_learner()
    for step in steps:
        if len(step) == 2:
            learner.teach(Lesson(new_id(), views()[step[0]], tuple(step[1])))
        else:
            with suppress(Refusal):
                edit(learner, *step)

    kinds = dict.fromkeys(learner.features, "default")
    restarted = ConceptLearner(learner.memory, None, kinds, features=learner.features)
    assert restarted.words() == learner.words()
    for view in views():
        for name, belief in learner.believe(view).items():
            again = restarted.believe(view)[name]
            assert {g.word: g.confidence for g in again.guesses} == pytest.approx(
                {g.word: g.confidence for g in belief.guesses}, abs=1e-5
            )
    purge(learner.memory)
    labelled = {row.view_id for row in learner.memory.labels()}
    assert {view.id for view in views() if learner.memory.view(view.id)} == labelled
