"""Choose a policy by name."""

from importlib import import_module

from colour_learner.errors import Refusal
from dialogue_manager.policies.policy import Policy
from dialogue_manager.policies.threshold import ThresholdPolicy

_FALLS = {"constant": 0.0, "decay_fast": 0.05, "decay_slow": 0.01}
_CLASSES = {
    "sarsa": "dialogue_manager.policies.sarsa:SarsaPolicy",
    "default": "dialogue_manager.policies.default:DefaultPolicy",
}
POLICY_NAMES = (*_FALLS, *_CLASSES)


def make_policy(name: str, seed: int = 0) -> Policy:
    """One of `POLICY_NAMES`, or `module:Class` for a `Policy` on Python's import path."""
    if name in _FALLS:
        return ThresholdPolicy(seed, _FALLS[name])
    module, _, class_name = _CLASSES.get(name, name).partition(":")
    if not module or not class_name:
        raise Refusal(
            f"there is no policy called {name!r}; use {', '.join(POLICY_NAMES)} or module:Class"
        )
    try:
        policy = getattr(import_module(module), class_name)(seed)
    except ModuleNotFoundError as error:
        raise Refusal(
            f"cannot load the policy {name}: {error}; put its folder on PYTHONPATH"
        ) from error
    except Exception as error:  # It is the user's code, and may fail in any way.
        raise Refusal(f"cannot load the policy {name}: {error}") from error
    if not isinstance(policy, Policy):
        raise Refusal(f"{name} is not a subclass of dialogue_manager.policies.policy.Policy")
    return policy
