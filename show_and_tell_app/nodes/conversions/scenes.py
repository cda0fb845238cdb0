"""Scenes, their objects, views and beliefs."""

from array import array
from collections.abc import Iterable, Mapping
from itertools import chain
from types import MappingProxyType
from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Vector3
from show_and_tell import msg
from std_msgs.msg import Header

from colour_learner.values import (
    Belief,
    Box,
    Guess,
    Sample,
    Scene,
    SceneObject,
    Support,
    Surface,
    View,
)
from show_and_tell_app.nodes.conversions.geometry import (
    oriented_box_from_msg,
    oriented_box_to_msg,
    point_from_msg,
    point_to_msg,
)

_EMPTY: Mapping[Any, Any] = MappingProxyType({})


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
        pointed_size=float(view.pointed_size),
        occluded=view.occluded,
    )


def view_from_msg(message: msg.View) -> View:
    return View(
        message.id,
        tuple(Sample(bytes(sample.png), tuple(sample.surroundings)) for sample in message.samples),
        {feature.key: np.array(feature.values, np.float32) for feature in message.features},
        message.colourless,
        message.pointed_size,
        message.occluded,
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
            words=[
                msg.WordSupport(word=word, confidence=float(fit.confidence), sure=bool(fit.sure))
                for word, fit in belief.words.items()
            ],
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
            words={m.word: Support(m.confidence, m.sure, possible=True) for m in message.words},
        )
        for message in messages
    }


def object_to_msg(thing: SceneObject, surface_id: str = "") -> msg.SceneObject:
    place: dict[str, object] = {}
    if thing.position and thing.size:
        position, size = point_to_msg(thing.position), point_to_msg(thing.size, Vector3)
        place.update(has_position=True, position=position, size=size)
    if thing.oriented_box:
        place.update(has_oriented_box=True, oriented_box=oriented_box_to_msg(thing.oriented_box))
    return msg.SceneObject(
        id=thing.id,
        box=np.array(thing.box, np.int32),
        outline=array("i", chain.from_iterable(thing.outline)),
        view_id=thing.view.id if thing.view else "",
        surface_id=surface_id,
        beliefs=beliefs_to_msg(thing.beliefs),
        hidden=thing.hidden,
        clump=thing.clump,
        changing=thing.changing,
        **place,
    )


def object_from_msg(
    message: msg.SceneObject, views: Mapping[str, View], surface: Surface | None = None
) -> SceneObject:
    oriented_box = oriented_box_from_msg(message.oriented_box) if message.has_oriented_box else None
    return SceneObject(
        id=message.id,
        box=box_from_msg(message.box),
        outline=tuple(zip(message.outline[::2], message.outline[1::2], strict=False)),
        view=views.get(message.view_id),
        position=point_from_msg(message.position) if message.has_position else None,
        size=point_from_msg(message.size) if message.has_position else None,
        beliefs=beliefs_from_msg(message.beliefs),
        hidden=message.hidden,
        clump=message.clump,
        changing=message.changing,
        surface=surface,
        oriented_box=oriented_box,
    )


def scene_to_msg(
    scene: Scene, views: Iterable[View], surface_ids: Mapping[Surface, str] = _EMPTY
) -> msg.Scene:
    """Convert a scene, including only the `views` that the receiver may not have yet."""
    return msg.Scene(
        header=header_to_msg(scene.stamp_ns, scene.frame_id),
        width=scene.width,
        height=scene.height,
        objects=[
            object_to_msg(thing, surface_ids.get(thing.surface, "") if thing.surface else "")
            for thing in scene.objects
        ],
        topic=scene.topic or "",
        showing=scene.showing,
        still=scene.still,
        has_camera=scene.has_camera,
        problem=scene.problem,
        needs_models=scene.needs_models,
        looking=scene.looking,
        plane=array("d", scene.plane or ()),
        views=[view_to_msg(view) for view in views],
    )


def scene_from_msg(
    message: msg.Scene, earlier_views: Mapping[str, View], surfaces: Mapping[str, Surface] = _EMPTY
) -> Scene:
    views = {**earlier_views, **{view.id: view_from_msg(view) for view in message.views}}
    return Scene(
        objects=tuple(
            object_from_msg(thing, views, surfaces.get(thing.surface_id))
            for thing in message.objects
        ),
        topic=message.topic or None,
        showing=message.showing,
        still=message.still,
        width=message.width,
        height=message.height,
        stamp_ns=time_from_msg(message.header.stamp),
        frame_id=message.header.frame_id,
        problem=message.problem,
        needs_models=message.needs_models,
        looking=message.looking,
        plane=tuple(message.plane) or None,
        has_camera=message.has_camera,
    )
