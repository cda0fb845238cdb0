"""Policies by name."""

from colour_learner.registry import Registry
from dialogue_manager.policies.policy import Policy

POLICIES = Registry[Policy](
    "policy",
    {
        "constant": "dialogue_manager.policies.threshold:ThresholdPolicy",
        "decay_fast": "dialogue_manager.policies.threshold:decay_fast",
        "decay_slow": "dialogue_manager.policies.threshold:decay_slow",
        "sarsa": "dialogue_manager.policies.sarsa:SarsaPolicy",
        "default": "dialogue_manager.policies.default:DefaultPolicy",
    },
    "dialogue_manager.policies.policy:Policy",
)
"""A policy is created with a seed."""


def make_policy(name: str, seed: int = 0) -> Policy:
    return POLICIES.make(name, seed)
