"""The settings of the components that see, learn and talk."""

from dataclasses import dataclass
from pathlib import Path

from colour_learner.attributes import DEFAULT_ATTRIBUTES, attribute_named
from colour_learner.concepts.learners import LEARNERS
from colour_learner.grounding.query import Viewpoint
from colour_learner.values import Mode
from colour_learner.vision.detection.registry import DETECTORS
from dialogue_manager.policies.registry import POLICIES
from show_and_tell_app.locations import default_memory
from show_and_tell_app.settings import Settings, setting

THROWAWAY = ":memory:"


def _seed() -> int:
    return setting(0, "Seeds every random choice.", range=(0, 2**31 - 1))


@dataclass(frozen=True)
class AttributeSettings(Settings):
    attributes: str = setting(
        ",".join(DEFAULT_ATTRIBUTES), "The attributes to learn, with commas between."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in self.attribute_names:
            attribute_named(name)

    @property
    def attribute_names(self) -> tuple[str, ...]:
        names = self.attributes.lower().replace("color", "colour").split(",")
        return tuple(dict.fromkeys(name.strip() for name in names))


@dataclass(frozen=True)
class PerceptionSettings(AttributeSettings):
    ignore_mask: str = setting("", "A picture that is white wherever objects are to be ignored.")
    detector: str = setting(
        "auto",
        "How objects are found. auto uses depth where there is any, and the models when in doubt.",
        registry=DETECTORS,
    )
    reach: float = setting(
        2.0, "Metres from the camera beyond which nothing is an object.", range=(0.1, 100)
    )
    rectified: bool = setting(False, "The camera's images are already undistorted.")
    photo_hold: float = setting(
        30.0,
        "Seconds that a photo keeps the camera off, from the last question about it.",
        range=(0, 3600),
    )

    @property
    def ignore_mask_path(self) -> Path | None:
        return Path(self.ignore_mask).expanduser() if self.ignore_mask else None


@dataclass(frozen=True)
class LearnerSettings(AttributeSettings):
    memory: str = setting(
        "", f"The memory file. By default it is in your data folder; {THROWAWAY} keeps nothing."
    )
    learner: str = setting(
        "default",
        "How words are grounded: sgd is the 2017 paper's way, prototypes the 2009 paper's "
        "(colours only).",
        registry=LEARNERS,
    )
    mode: str = setting(
        Mode.TEACH.value,
        "visitor protects what others taught, answer_only learns nothing, paused is silent.",
        choices=tuple(mode.value for mode in Mode),
        live=True,
    )
    viewpoint: str = setting(
        Viewpoint.SAME.value,
        "same: the speaker sees what the camera sees. opposite: they face it across the table.",
        choices=tuple(viewpoint.value for viewpoint in Viewpoint),
        live=True,
    )
    target_frame: str = setting("", "The tf2 frame for positions. By default it is the image's.")

    @property
    def memory_path(self) -> Path | None:
        if self.memory == THROWAWAY:
            return None
        return Path(self.memory).expanduser() if self.memory else default_memory()

    @property
    def learners(self) -> dict[str, str]:
        """The learner's name for each attribute."""
        return {
            name: "default" if self.learner == "prototypes" and name != "colour" else self.learner
            for name in self.attribute_names
        }


@dataclass(frozen=True)
class DialogueSettings(AttributeSettings):
    policy: str = setting("default", "When the robot asks.", registry=POLICIES)
    seed: int = _seed()
    patience: float = setting(
        30.0, "Seconds of silence after which a question lapses.", range=(1, 3600)
    )
    tutor: str = setting("", "Who is teaching; recorded with each lesson.", live=True)
    log: str = setting("", "A folder in which to log every turn, for a study.")


@dataclass(frozen=True)
class PresenterSettings(Settings):
    photos: str = setting("", "A folder of photos to show in place of the built-in table.")
    seed: int = _seed()


@dataclass(frozen=True)
class ConsoleSettings(PresenterSettings):
    present: bool = setting(True, "Bring objects to talk about. Turn it off beside a camera.")


@dataclass(frozen=True)
class LessonSettings(Settings):
    objects: int = setting(40, "How many objects the lesson has.", range=(1, 100_000))
    tests: int = setting(60, "How many other objects test the robot at most.", range=(1, 100_000))
    seed: int = _seed()
    style: str = setting(
        "strict", "Fixed sentences, or talk as human tutors do.", choices=("strict", "natural")
    )
    disfluency: float = setting(0.0, "How often the natural tutor stumbles.", range=(0, 1))
    wrong_labels: float = setting(0.0, "How often the tutor has the wrong word.", range=(0, 1))
    silence: float = setting(0.0, "How often the tutor does not answer.", range=(0, 1))


@dataclass(frozen=True)
class GazeboSettings(LessonSettings):
    simulated: bool = setting(False, "Teach and test the robot, in place of a human tutor.")


@dataclass(frozen=True)
class TutorSettings(LessonSettings):
    labels: str = setting("", "A labels.csv of photos to show in place of the built-in table.")
    voice: bool = setting(False, "The tutor speaks aloud, and the robot has to hear it.")
    tutor_speaker: str = setting("", "Part of the name of the speaker that the tutor talks from.")
