"""Scenes, their objects, views and beliefs."""

from array import array
from collections.abc import Iterable, Mapping

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point, Vector3
from show_and_tell import msg
from std_msgs.msg import Header

from colour_learner.values import Belief, Box, Guess, Sample, Scene, SceneObject, View


def time_to_msg(nanoseconds: int) -> Time:
    seconds, rest = divmod(nanoseconds, 10**9)
    return Time(sec=seconds, nanosec=rest)


def time_from_msg(stamp: Time) -> int:
    return stamp.sec * 10**9 + stamp.nanosec


def header_to_msg(stamp_ns: int, frame_id: str) -> Header:
    return Header(stamp=time_to_msg(stamp_ns), frame_id=frame_id)


def box_from_msg(box: Iterable[int]) -> Box:
    x0, y0, x1, y1 = map(int, box)
    return x0, y0, x1, y1


def view_to_msg(view: View) -> msg.View:
    return msg.View(
        id=view.id,
        samples=[
            msg.Sample(png=array("B", sample.png), surroundings=array("d", sample.surroundings))
            for sample in view.samples
        ],
        features=[
            msg.Feature(key=key, values=array("f", vector.astype(np.float32).tobytes()))
            for key, vector in view.features.items()
        ],
        colourless=view.colourless,
    )


def view_from_msg(message: msg.View) -> View:
    return View(
        message.id,
        tuple(Sample(bytes(sample.png), tuple(sample.surroundings)) for sample in message.samples),
        {feature.key: np.array(feature.values, np.float32) for feature in message.features},
        message.colourless,
    )


def beliefs_to_msg(beliefs: Mapping[str, Belief]) -> list[msg.Belief]:
    return [
        msg.Belief(
            attribute=attribute,
            word=belief.answer.word if belief.answer else "",
            confidence=float(belief.confidence),
            guesses=[
                msg.Guess(word=g.word, confidence=float(g.confidence)) for g in belief.guesses
            ],
            novelty=float(belief.novelty),
            worth=float(belief.worth),
            sure=bool(belief.sure),
        )
        for attribute, belief in beliefs.items()
    ]


def beliefs_from_msg(messages: Iterable[msg.Belief]) -> dict[str, Belief]:
    return {
        message.attribute: Belief(
            tuple(Guess(guess.word, guess.confidence) for guess in message.guesses),
            bool(message.word and message.guesses),
            message.novelty,
            message.worth,
            message.sure,
        )
        for message in messages
    }


def object_to_msg(thing: SceneObject) -> msg.SceneObject:
    message = msg.SceneObject(
        id=thing.id,
        box=np.array(thing.box, np.int32),
        outline=array("i", [value for point in thing.outline for value in point]),
        view_id=thing.view.id if thing.view else "",
        beliefs=beliefs_to_msg(thing.beliefs),
        hidden=thing.hidden,
        clump=thing.clump,
        changing=thing.changing,
    )
    if thing.position and thing.size:
        message.has_position = True
        message.position = Point(**dict(zip("xyz", map(float, thing.position), strict=True)))
        message.size = Vector3(**dict(zip("xyz", map(float, thing.size), strict=True)))
    return message


def object_from_msg(message: msg.SceneObject, views: Mapping[str, View]) -> SceneObject:
    position, size = message.position, message.size
    return SceneObject(
        message.id,
        box_from_msg(message.box),
        tuple(zip(message.outline[::2], message.outline[1::2], strict=False)),
        views.get(message.view_id),
        (position.x, position.y, position.z) if message.has_position else None,
        (size.x, size.y, size.z) if message.has_position else None,
        beliefs_from_msg(message.beliefs),
        message.hidden,
        message.clump,
        message.changing,
    )


def scene_to_msg(scene: Scene, views: Iterable[View]) -> msg.Scene:
    """`views` are those that the receiver may not have yet."""
    return msg.Scene(
        header=header_to_msg(scene.stamp_ns, scene.frame_id),
        width=scene.width,
        height=scene.height,
        objects=[object_to_msg(thing) for thing in scene.objects],
        topic=scene.topic or "",
        showing=scene.showing,
        still=scene.still,
        problem=scene.problem,
        needs_models=scene.needs_models,
        views=[view_to_msg(view) for view in views],
    )


def scene_from_msg(message: msg.Scene, earlier_views: Mapping[str, View]) -> Scene:
    views = {**earlier_views, **{view.id: view_from_msg(view) for view in message.views}}
    return Scene(
        tuple(object_from_msg(thing, views) for thing in message.objects),
        message.topic or None,
        message.showing,
        message.still,
        message.width,
        message.height,
        time_from_msg(message.header.stamp),
        message.header.frame_id,
        message.problem,
        message.needs_models,
    )
