"""Track which object the talk is about, now and a moment ago."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from math import inf

from colour_learner.values import Belief, Scene, SceneObject
from dialogue_manager.conversation.topic import Floor, Topic

GRACE = 3.0
"""Seconds for which a question stays open after its object has left the view."""
SETTLING = 1.5
"""Seconds before an object settles in which speech is already about it.

People start to speak while they are still putting a thing down.
"""
_REMEMBERED = 8
"""How many past topics are kept, for utterances that arrive late."""


class TopicHistory:
    """The newest scene, and the recent topics with the times at which each came and left."""

    def __init__(self) -> None:
        self.scene = Scene()
        self.visited: set[str] = set()
        """The objects that have had their turn since the tutor last showed one."""
        self.may_switch_objects = False
        """Whether the robot may bring up other objects. With a photo, only after the tutor has."""
        self.ignored: set[str] = set()
        """What the tutor has said is no object, since last showing one."""
        self._topics: deque[Topic] = deque(maxlen=_REMEMBERED)

    @property
    def latest(self) -> Topic | None:
        return self._topics[-1] if self._topics else None

    @property
    def current(self) -> Topic | None:
        return self.latest if self.latest and self.latest.left_at == inf else None

    @property
    def objects(self) -> list[SceneObject]:
        return [
            thing for thing in self.scene.objects if thing.view and thing.id not in self.ignored
        ]

    def begin(self, scene: Scene, now: float) -> None:
        """Start afresh, because the tutor is showing something else, or nothing."""
        self.scene, self.visited, self.may_switch_objects = scene, set(), not scene.still
        self.ignored = set()
        if topic := self.latest:
            topic.left_at = min(topic.left_at, now)
            topic.grace = 0.0 if scene.still or scene.problem else GRACE
            if scene.problem:  # The robot reports the problem, and needs no "never mind" as well.
                topic.floor.lapsed = True

    def follow(self, scene: Scene, now: float) -> None:
        """Update the topic from a later scene of the same showing."""
        self.scene = scene
        topic = self.latest
        if topic is None or (topic.id not in self.visited and not topic.contrast_only):
            return
        thing = scene.object(topic.id)
        if thing is None or thing.id in self.ignored:
            if topic.left_at == inf:
                topic.left_at, topic.grace = now, GRACE
            return
        if topic.left_at != inf:
            topic.floor, topic.left_at = topic.floor_at(now), inf
        if thing.view:
            topic.renew(thing.view, now)

    def ignore(self, topic: Topic, now: float) -> None:
        self.ignored.add(topic.id)
        topic.left_at, topic.grace = min(topic.left_at, now), 0.0

    def turn_to(self, thing: SceneObject, beliefs: Mapping[str, Belief], now: float) -> Topic:
        """Make an object the topic, resuming its dialogue if it had one in this showing."""
        assert thing.view
        if leaving := self.current:
            leaving.left_at, leaving.grace = now, 0.0
        before = (t for t in reversed(self._topics) if t.id == thing.id)
        earlier = next(before, None) if thing.id in self.visited else None
        if earlier:
            topic = replace(earlier, beliefs=beliefs, shown_at=now, left_at=inf, floor=Floor())
            topic.contrast_only = False
            topic.renew(thing.view, now)
        else:
            guesses = {name: b.guesses[0].word for name, b in beliefs.items() if b.guesses}
            topic = Topic(
                thing.id, thing.view, beliefs, now, self.scene.still, first_guesses=guesses
            )
        self._topics.append(topic)
        self.visited.add(thing.id)
        return topic

    def drop_words(self) -> None:
        """Forget what was said and asked about each topic, as the words were edited elsewhere."""
        for topic in self._topics:
            topic.unlearn({label.word for label in (*topic.taught_on, *topic.denied)})
            asked = bool(topic.floor.acts)
            topic.floor = Floor(since=topic.floor.since, until=topic.floor.until, outdated=asked)

    def at(self, onset: float) -> Topic | None:
        """Return the topic that the tutor meant when starting to speak at this time."""
        shown = next((t for t in reversed(self._topics) if t.shown_at <= onset), None)
        if shown and onset < shown.left_at:
            return shown
        arriving = next((t for t in self._topics if 0 < t.shown_at - onset <= SETTLING), None)
        awaited = shown if shown and shown.grace > 0 and shown.floor_at(onset).questions else None
        return None if arriving and awaited else arriving or awaited
