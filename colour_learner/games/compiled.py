"""`replica.play` as machine code. This is the only module that needs numba."""

import inspect
import zlib
from collections.abc import Callable

from numba import njit
from numba.extending import register_jitable

from colour_learner.concepts import conceptual_space
from colour_learner.concepts.conceptual_space import Floats
from colour_learner.games import naming, replica, rules, script
from colour_learner.games.naming import Naming
from colour_learner.games.rules import Agent, Switches
from colour_learner.games.script import Script

KERNELS = (conceptual_space, naming, rules, replica)


def _compile() -> Callable[[Agent, Switches, Naming, Script], Floats]:
    for module in KERNELS:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(function)

    def play(agent: Agent, switches: Switches, naming: Naming, script: Script) -> Floats:
        return replica.play(agent, switches, naming, script)

    # numba notices changes to this file only, so the others go into the name of its cache.
    source = "".join(map(inspect.getsource, (*KERNELS, script)))
    play.__qualname__ = f"play_{zlib.crc32(source.encode()):x}"
    try:
        return njit(play, nogil=True, cache=True)
    except RuntimeError:  # Neither the install folder nor the user's cache can be written.
        return njit(play, nogil=True)


play = _compile()
