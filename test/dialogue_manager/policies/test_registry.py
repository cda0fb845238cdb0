import pytest

from colour_learner.errors import Refusal
from dialogue_manager.policies.registry import POLICIES, make_policy


@pytest.mark.parametrize("name", POLICIES.names)
def test_each_name_makes_a_seeded_policy(name):
    assert make_policy(name, 7).seed == 7


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("greedy", "choose from constant, decay_fast"),
        ("nowhere:Policy", "PYTHONPATH"),
        ("json:Missing", "no attribute 'Missing'"),
        ("fractions:Fraction", "not a Policy"),
        ("dialogue_manager.policies.policy:Policy", "abstract"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(Refusal, match=cause):
        make_policy(name)
