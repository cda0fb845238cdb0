"""Read the BURCHAK corpus of tutoring dialogues (Yu, Eshghi, Mills and Lemon, 2017)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from colour_learner.errors import Refusal
from dialogue_manager.acts import Act

CREDIT = (
    "Counted from the BURCHAK corpus: Yanchao Yu, Arash Eshghi, Gregory Mills and Oliver Lemon, "
    "Proceedings of the Sixth Workshop on Vision and Language, 2017."
)
MAX_BYTES = 20_000_000
PLACEHOLDERS = {"colour": "%colorvalue", "shape": "%shapevalue"}
"""What stands for each attribute's word in the published corpus."""

_ACTS = {
    "info": "inform",
    "clr": "clarify",
    "clrrequest": "clarify_request",
    "helprequest": "help_request",
    "donotknow": "do_not_know",
    "openask": "ask",
    "repeatrequest": "repeat",
    "try": "retry",
}
_TAG = re.compile(r"(\w[\w-]*)\s*(?:\(([^()]*)\)?)?")
_MENTIONS = {"colour": "colo", "shape": "shape"}


@dataclass(frozen=True)
class CorpusTurn:
    by_tutor: bool
    text: str
    """In lower case, with the placeholders. Empty where the speaker only listened."""
    acts: tuple[Act, ...]
    """One attribute each. The word is a placeholder where the tag gives a value."""


Dialogue = tuple[CorpusTurn, ...]


def read_corpus(path: Path) -> list[Dialogue]:
    """Read `dialogues.txt`, or the folder that holds it. A turn is `speaker: text <rt> -- tags`."""
    file = path / "dialogues.txt" if path.is_dir() else path
    try:
        if file.stat().st_size > MAX_BYTES:
            raise Refusal(f"{file} is over the limit of {MAX_BYTES // 1_000_000} MB")
        lines = file.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise Refusal(f"cannot read {file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{file} is not UTF-8 text") from error
    dialogues: list[list[CorpusTurn]] = [[]]
    for number, line in enumerate(lines, 1):
        if line.strip():
            dialogues[-1].append(_turn(line, f"{file}, line {number}"))
        elif dialogues[-1]:
            dialogues.append([])
    if not any(turn.by_tutor for turns in dialogues for turn in turns):
        raise Refusal(f"{file} holds no tutor's turns")
    return [tuple(turns) for turns in dialogues if turns]


def set_aside(dialogues: Sequence[Dialogue]) -> tuple[list[Dialogue], list[Dialogue]]:
    """Split the dialogues into those for development, and every third one for testing."""
    development = [dialogue for index, dialogue in enumerate(dialogues) if index % 3 != 2]
    return development, list(dialogues[2::3])


def _turn(line: str, place: str) -> CorpusTurn:
    speaker, _, rest = line.lower().partition(":")
    text, _, tags = rest.partition("<rt>")
    acts = [act for name, arguments in _TAG.findall(tags) for act in _acts(name, arguments)]
    if speaker.strip() not in ("usr", "sys") or not acts:
        raise Refusal(f"{place}: expected 'usr:' or 'sys:', the words, '<rt> --' and the acts")
    words = " ".join(text.replace("<none>", "").split())
    return CorpusTurn(speaker.strip() == "usr", words, tuple(acts))


def _acts(name: str, arguments: str) -> list[Act]:
    plain = name.replace("-", "").replace("_", "")
    act = _ACTS.get(plain, plain)
    found = sorted((arguments.find(mention), name) for name, mention in _MENTIONS.items())
    return [
        Act(act, attribute, PLACEHOLDERS[attribute] if "=" in arguments else None)
        for position, attribute in found
        if position >= 0
    ] or [Act(act)]
