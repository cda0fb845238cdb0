import pytest

from colour_learner.errors import Refusal
from dialogue_manager.policies.registry import POLICY_NAMES, make_policy


@pytest.mark.parametrize("name", POLICY_NAMES)
def test_each_name_makes_a_seeded_policy(name):
    assert make_policy(name, 7).seed == 7


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("greedy", "use constant, decay_fast"),
        ("nowhere:Policy", "PYTHONPATH"),
        ("json:Missing", "no attribute 'Missing'"),
        ("fractions:Fraction", "not a subclass"),
        ("dialogue_manager.policies.policy:Policy", "abstract"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(Refusal, match=cause):
        make_policy(name)
