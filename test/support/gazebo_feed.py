"""Writes the Gazebo topics of a bridge config to standard output. Runs in Gazebo's Python."""

import importlib
import json
import pickle
import sys
import threading

from gz.transport14 import Node

ENCODINGS = {"RGB_INT8": "rgb8", "R_FLOAT32": "32FC1"}


def stamp(time):
    return {"sec": time.sec, "nanosec": time.nsec}


def header(message):
    frames = [entry.value[0] for entry in message.header.data if entry.key == "frame_id"]
    return {"stamp": stamp(message.header.stamp), "frame_id": "".join(frames)}


def image(message):
    formats = message.DESCRIPTOR.fields_by_name["pixel_format_type"].enum_type.values_by_number
    return {
        "header": header(message),
        "width": message.width,
        "height": message.height,
        "step": message.step,
        "encoding": ENCODINGS[formats[message.pixel_format_type].name],
        "data": message.data,
    }


def camera_info(message):
    size = {"width": message.width, "height": message.height}
    return {"header": header(message), "k": list(message.intrinsics.k), **size}


KINDS = {
    "gz.msgs.Image": ("image_pb2", image),
    "gz.msgs.CameraInfo": ("camera_info_pb2", camera_info),
    "gz.msgs.Clock": ("clock_pb2", lambda message: {"clock": stamp(message.sim)}),
}


def main():
    node, lock = Node(), threading.Lock()
    for entry in json.loads(sys.argv[1]):
        module, fields = KINDS[entry["gz_type_name"]]
        kind = getattr(importlib.import_module(f"gz.msgs11.{module}"), entry["gz_type_name"][8:])

        def forward(message, topic=entry["ros_topic_name"], fields=fields):
            with lock:
                pickle.dump((topic, fields(message)), sys.stdout.buffer)
                sys.stdout.buffer.flush()

        assert node.subscribe(kind, entry["gz_topic_name"], forward)
    sys.stdin.read()


if __name__ == "__main__":
    main()
