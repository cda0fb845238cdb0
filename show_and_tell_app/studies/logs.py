"""Score logged sessions: what each participant taught under each policy, and at what cost."""

import json
import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from colour_learner.concepts.learners import feature_for
from colour_learner.errors import Refusal
from colour_learner.memory.export_format import read_export
from colour_learner.memory.records import Record
from colour_learner.memory.store import Memory
from show_and_tell_app.components.concept_learner import ConceptLearner
from show_and_tell_app.datasets.labels import LabelledPhoto
from show_and_tell_app.studies.lesson import Specimen, accuracy, measure
from show_and_tell_app.studies.turn_log import FORMAT, TURNS_SUFFIX, lessons_path, lessons_taught

MAX_BYTES = 200_000_000

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Session:
    path: Path
    tutor: str
    policy: str
    learners: Mapping[str, str]
    memory: str
    start: float
    end: float
    turns: int
    """How many turns the tutor took."""
    cost: float


@dataclass(frozen=True)
class SessionScore:
    tutor: str
    policy: str
    sessions: int
    turns: int
    minutes: float
    accuracy: float | None
    """None where the lessons are lost."""
    cost: float


def score_logs(folder: Path, test: Sequence[LabelledPhoto], models: Path) -> list[SessionScore]:
    """Score each participant and policy by teaching a blank robot only those lessons."""
    groups = defaultdict(list)
    for session in read_sessions(folder):
        groups[session.tutor, session.policy].append(session)
    learners = {key: _learners(sessions) for key, sessions in groups.items()}
    kinds = {pair for chosen in learners.values() for pair in chosen.items()}
    features = [feature_for(kind, attribute, models) for attribute, kind in sorted(kinds)]
    specimens = list(measure(test, features, models).values())
    return [
        SessionScore(
            *key,
            sessions=len(sessions),
            turns=sum(session.turns for session in sessions),
            minutes=sum(session.end - session.start for session in sessions) / 60,
            accuracy=_accuracy(sessions, learners[key], specimens, models),
            cost=sum(session.cost for session in sessions),
        )
        for key, sessions in sorted(groups.items())
    ]


def read_sessions(folder: Path) -> list[Session]:
    """Read the sessions in a folder and its subfolders, oldest first."""
    sessions = [_read_session(path) for path in folder.rglob(f"*{TURNS_SUFFIX}")]
    if not sessions:
        raise Refusal(f"{folder} holds no logs; make some with teach --tutor NAME --log {folder}")
    return sorted(sessions, key=lambda session: session.start)


def _read_session(path: Path) -> Session:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB")
        *lines, last = path.read_text(encoding="utf-8-sig").split("\n")
        entries = [json.loads(line) for line in lines if line.strip()]
        with suppress(ValueError):  # A session that was killed may end in half a line.
            entries.append(json.loads(last))
        header, *turns = entries
        if header["format"] > FORMAT:
            raise Refusal(f"{path} is from a newer release")
        return Session(
            path,
            str(header["tutor"]),
            str(header["policy"]),
            {str(name): str(kind) for name, kind in dict(header["learners"]).items()},
            str(header["memory"]),
            start=float(header["time"]),
            end=float([header, *turns][-1]["time"]),
            turns=sum(bool(turn["tutor_text"]) for turn in turns),
            cost=sum(float(turn["cost"]) for turn in turns),
        )
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        raise Refusal(f"{path} is damaged, or is not a turn log in UTF-8 JSON Lines") from error


def _learners(sessions: Sequence[Session]) -> dict[str, str]:
    learners: dict[str, str] = {}
    for session in sessions:
        for attribute, kind in session.learners.items():
            if learners.setdefault(attribute, kind) != kind:
                raise Refusal(
                    f"{session.tutor!r} taught two kinds of learner under the policy "
                    f"{session.policy!r}; score {session.path} in a folder of its own"
                )
    return learners


def _accuracy(
    sessions: Sequence[Session], learners: Mapping[str, str], test: Sequence[Specimen], models: Path
) -> float | None:
    taught = [
        Specimen({name: word for name, word in item.truth.items() if name in learners}, item.view)
        for item in test
    ]
    if not any(specimen.truth for specimen in taught):
        raise Refusal(f"the test photos have no label for {' or '.join(learners)}")
    memory = Memory(None)
    for session in sessions:
        if (lessons := _lessons(session)) is None:
            _log.warning("%s has no lessons beside it, so it has no accuracy", session.path)
            return None
        memory.merge(lessons)
    return accuracy(ConceptLearner(memory, models, learners), taught)


def _lessons(session: Session) -> list[Record] | None:
    """Read the copy made when a session closed or, if it was killed, what its
    memory still holds.
    """
    copy = lessons_path(session.path)
    if copy.is_file():
        try:
            with copy.open("rb") as file:
                return read_export(file, str(copy))
        except OSError as error:
            raise Refusal(f"cannot read {copy}: {error.strerror}") from error
    if not session.memory:
        return None
    return lessons_taught(Path(session.memory), session.tutor, session.start, session.end) or None
