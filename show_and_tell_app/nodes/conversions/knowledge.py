"""Lessons, edits, words and findings."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from show_and_tell import msg, srv
from std_msgs.msg import Header

from colour_learner.errors import Refusal
from colour_learner.values import (
    Change,
    Edit,
    Extent,
    Finding,
    FindStatus,
    Label,
    Lesson,
    Match,
    Operation,
    Support,
    Word,
)
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes.conversions.geometry import mask_from_msg, mask_to_msg, points_to_msg
from show_and_tell_app.nodes.conversions.scenes import (
    box_from_msg,
    header_to_msg,
    object_from_msg,
    object_to_msg,
    time_from_msg,
    view_from_msg,
    view_to_msg,
)


def lesson_to_msg(lesson: Lesson) -> srv.Teach.Request:
    labels = list(map(label_to_msg, lesson.labels))
    return srv.Teach.Request(
        id=lesson.id, view=view_to_msg(lesson.view), labels=labels, tutor=lesson.tutor
    )


def lesson_from_msg(request: srv.Teach.Request) -> Lesson:
    labels = tuple(map(label_from_msg, request.labels))
    return Lesson(request.id, view_from_msg(request.view), labels, request.tutor)


def label_to_msg(label: Label) -> msg.Label:
    return msg.Label(**asdict(label) | {"extent": label.extent.value})


def label_from_msg(label: msg.Label) -> Label:
    if label.extent not in list(Extent):
        raise Refusal(f"unknown extent {label.extent!r}; choose from {', '.join(Extent)}")
    return Label(label.attribute, label.word, label.applies, Extent(label.extent))


def edit_to_msg(edit: Edit) -> srv.Edit.Request:
    return srv.Edit.Request(**asdict(edit) | {"operation": edit.operation.value})


def edit_from_msg(request: srv.Edit.Request) -> Edit:
    if request.operation not in list(Operation):
        raise Refusal(
            f"unknown operation {request.operation!r}; choose from {', '.join(Operation)}"
        )
    return Edit(
        request.id or new_id(),
        Operation(request.operation),
        request.word,
        request.other,
        request.attribute,
        request.tutor,
    )


def change_to_msg(change: Change) -> msg.Change:
    lists = {"words": list(change.words), "labels": list(map(label_to_msg, change.labels))}
    return msg.Change(**vars(change) | lists)


def change_from_msg(message: msg.Change) -> Change | None:
    if not message.operation:
        return None
    texts = message.operation, message.summary, message.word, message.other
    labels = tuple(map(label_from_msg, message.labels))
    return Change(message.number, *texts, tuple(message.words), labels)


def words_to_msg(words: Iterable[Word]) -> list[msg.Word]:
    return [msg.Word(word=w.word, attribute=w.attribute, examples=w.examples) for w in words]


def words_from_msg(messages: Iterable[msg.Word]) -> tuple[Word, ...]:
    return tuple(Word(m.word, m.attribute, m.examples) for m in messages)


def match_to_msg(
    match: Match, header: Header, image_frame: str = "", with_points: bool = False
) -> msg.Match:
    """Convert a match. `image_frame` is the mask's frame, where `header` names a target frame."""
    thing = match.object
    message = msg.Match(object=object_to_msg(thing), confidence=float(match.confidence))
    if thing.surface:
        image = Header(stamp=header.stamp, frame_id=image_frame or header.frame_id)
        message.mask = mask_to_msg(thing.surface, thing.box, image)
        if with_points:
            message.points = points_to_msg(thing.surface, header)
    return message


def match_from_msg(message: msg.Match) -> Match:
    surface = mask_from_msg(message.mask, box_from_msg(message.object.box))
    return Match(object_from_msg(message.object, {}, surface), message.confidence)


def finding_to_msg(
    finding: Finding, image_frame: str = "", with_points: bool = False
) -> srv.Find.Response:
    header = header_to_msg(finding.stamp_ns, finding.frame_id)
    return srv.Find.Response(
        status=finding.status.value,
        reason=finding.reason,
        header=header,
        matches=[match_to_msg(m, header, image_frame, with_points) for m in finding.matches],
        unknown_words=list(finding.unknown_words),
    )


def finding_from_msg(response: srv.Find.Response) -> Finding:
    return Finding(
        FindStatus(response.status),
        tuple(map(match_from_msg, response.matches)),
        tuple(response.unknown_words),
        time_from_msg(response.header.stamp),
        response.header.frame_id,
        response.reason,
    )


def supports_to_msg(by_view: Mapping[str, Support]) -> srv.Support.Response:
    return srv.Support.Response(
        view_ids=list(by_view),
        confidences=[float(support.confidence) for support in by_view.values()],
        sure=[bool(support.sure) for support in by_view.values()],
        possible=[bool(support.possible) for support in by_view.values()],
        faint=[bool(support.faint) for support in by_view.values()],
    )


def supports_from_msg(response: srv.Support.Response) -> dict[str, Support]:
    supports = map(Support, response.confidences, response.sure, response.possible, response.faint)
    return dict(zip(response.view_ids, supports, strict=True))
