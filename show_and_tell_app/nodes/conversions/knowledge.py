"""Lessons, edits, words and findings."""

from collections.abc import Iterable
from dataclasses import asdict

from show_and_tell import msg, srv

from colour_learner.errors import Refusal
from colour_learner.values import (
    Edit,
    Extent,
    Finding,
    FindStatus,
    Label,
    Lesson,
    Match,
    Operation,
    Word,
)
from show_and_tell_app.ids import new_id
from show_and_tell_app.nodes.conversions.scenes import (
    header_to_msg,
    object_from_msg,
    object_to_msg,
    time_from_msg,
    view_from_msg,
    view_to_msg,
)


def lesson_to_msg(lesson: Lesson) -> srv.Teach.Request:
    labels = [
        msg.Label(**asdict(label) | {"extent": label.extent.value}) for label in lesson.labels
    ]
    return srv.Teach.Request(
        id=lesson.id, view=view_to_msg(lesson.view), labels=labels, tutor=lesson.tutor
    )


def lesson_from_msg(request: srv.Teach.Request) -> Lesson:
    labels = tuple(map(_label_from_msg, request.labels))
    return Lesson(request.id, view_from_msg(request.view), labels, request.tutor)


def _label_from_msg(label: msg.Label) -> Label:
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


def words_to_msg(words: Iterable[Word]) -> list[msg.Word]:
    return [msg.Word(word=w.word, attribute=w.attribute, examples=w.examples) for w in words]


def words_from_msg(messages: Iterable[msg.Word]) -> tuple[Word, ...]:
    return tuple(Word(m.word, m.attribute, m.examples) for m in messages)


def finding_to_msg(finding: Finding) -> srv.Find.Response:
    return srv.Find.Response(
        status=finding.status.value,
        header=header_to_msg(finding.stamp_ns, finding.frame_id),
        matches=[
            msg.Match(object=object_to_msg(match.object), confidence=float(match.confidence))
            for match in finding.matches
        ],
        unknown_words=list(finding.unknown_words),
    )


def finding_from_msg(response: srv.Find.Response) -> Finding:
    return Finding(
        FindStatus(response.status),
        tuple(Match(object_from_msg(m.object, {}), m.confidence) for m in response.matches),
        tuple(response.unknown_words),
        time_from_msg(response.header.stamp),
        response.header.frame_id,
    )
