"""Points, poses, oriented boxes and the surfaces of objects."""

from array import array

import cv2
import numpy as np
from geometry_msgs import msg as geometry
from sensor_msgs.msg import Image, PointCloud2, PointField
from show_and_tell import msg
from std_msgs.msg import Header

from colour_learner.values import Box, OrientedBox, Point, Quaternion, Surface

_XYZ = [
    PointField(name=name, offset=4 * index, datatype=PointField.FLOAT32, count=1)
    for index, name in enumerate("xyz")
]


def point_to_msg(point: Point, kind: type = geometry.Point) -> geometry.Point | geometry.Vector3:
    return kind(x=float(point[0]), y=float(point[1]), z=float(point[2]))


def point_from_msg(message: geometry.Point | geometry.Vector3) -> Point:
    return message.x, message.y, message.z


def quaternion_from_msg(message: geometry.Quaternion) -> Quaternion:
    return message.x, message.y, message.z, message.w


def pose_to_msg(position: Point, orientation: Quaternion = (0, 0, 0, 1)) -> geometry.Pose:
    x, y, z, w = map(float, orientation)
    return geometry.Pose(
        position=point_to_msg(position), orientation=geometry.Quaternion(x=x, y=y, z=z, w=w)
    )


def oriented_box_to_msg(box: OrientedBox) -> msg.OrientedBox:
    return msg.OrientedBox(
        pose=pose_to_msg(box.centre, box.orientation),
        size=point_to_msg(box.size, geometry.Vector3),
        yaw=float(box.yaw),
    )


def oriented_box_from_msg(message: msg.OrientedBox) -> OrientedBox:
    return OrientedBox(
        point_from_msg(message.pose.position),
        quaternion_from_msg(message.pose.orientation),
        point_from_msg(message.size),
        message.yaw,
    )


def surface_to_msg(surface: Surface, surface_id: str) -> msg.Surface:
    points = b"" if surface.points is None else surface.points.astype(np.float32).tobytes()
    return msg.Surface(
        id=surface_id,
        box=np.array(surface.box, np.int32),
        mask=array("B", np.packbits(surface.mask).tobytes()),
        points=array("f", points),
    )


def surface_from_msg(message: msg.Surface) -> Surface:
    x0, y0, x1, y1 = map(int, message.box)
    bits = np.unpackbits(np.frombuffer(message.mask, np.uint8), count=(y1 - y0) * (x1 - x0))
    points = np.frombuffer(message.points, np.float32).reshape(-1, 3) if message.points else None
    return Surface((x0, y0, x1, y1), bits.reshape(y1 - y0, x1 - x0).view(bool), points)


def mask_to_msg(surface: Surface, box: Box, header: Header) -> Image:
    """Make a mono8 image that fills the object's box, which may have shifted since the mask was
    cut.
    """
    width, height = max(1, box[2] - box[0]), max(1, box[3] - box[1])
    mask = cv2.resize(
        surface.mask * np.uint8(255), (width, height), interpolation=cv2.INTER_NEAREST
    )
    data = array("B", mask.tobytes())
    return Image(header=header, height=height, width=width, encoding="mono8", step=width, data=data)


def mask_from_msg(message: Image, box: Box) -> Surface | None:
    pixels = np.frombuffer(message.data, np.uint8).reshape(message.height, message.width)
    return Surface(box, pixels > 0) if pixels.size else None


def points_to_msg(surface: Surface, header: Header) -> PointCloud2:
    data = b"" if surface.points is None else surface.points.astype("<f4").tobytes()
    return PointCloud2(
        header=header,
        height=1,
        width=len(data) // 12,
        fields=_XYZ,
        point_step=12,
        row_step=len(data),
        data=array("B", data),
        is_dense=True,
    )
