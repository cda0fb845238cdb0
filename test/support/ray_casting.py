"""Exact depth images of a box, ball or cone on a table, whose top is z = 0 in the frame `table`."""

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from colour_learner.vision.geometry.camera import CameraModel, rays
from colour_learner.vision.geometry.plane import Plane
from colour_learner.vision.geometry.transforms import RigidTransform
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Region

SHAPE = (480, 640)
CAMERA = CameraModel(525, 525, 319.5, 239.5)


class Viewpoint:
    """A camera 0.6 m from the table's origin, which it looks at along the table's x axis."""

    def __init__(self, elevation=45):
        pitch = np.radians(elevation)
        optical = Rotation.from_matrix([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])
        rotation = Rotation.from_euler("y", pitch) * optical
        self._eye = 0.6 * np.array([-np.cos(pitch), 0, np.sin(pitch)])
        self._rays = rays(CAMERA, SHAPE, SHAPE) @ rotation.as_matrix().T
        self.to_table = RigidTransform("table", tuple(self._eye), tuple(rotation.as_quat()))
        self.plane = Plane(np.float32(rotation.as_matrix()[2]), self._eye[2], 0.001)

    def box(self, x, y, size, yaw):
        turn = Rotation.from_euler("z", yaw).as_matrix()
        eye, half = (self._eye - (x, y, size[2] / 2)) @ turn, np.divide(size, 2)
        slabs = np.stack([(side * half - eye) / (self._rays @ turn) for side in (-1, 1)])
        enters, leaves = slabs.min(axis=0).max(axis=-1), slabs.max(axis=0).min(axis=-1)
        return self._seen(enters, enters < leaves)

    def ball(self, x, y, radius):
        eye = self._eye - (x, y, radius)
        a, b = np.square(self._rays).sum(axis=-1), self._rays @ eye
        discriminant = b**2 - a * (eye @ eye - radius**2)
        return self._seen((-b - np.sqrt(discriminant.clip(0))) / a, discriminant > 0)

    def cone(self, x, y, radius, height):
        eye, signs = self._eye - (x, y, height), np.array([1, 1, -((radius / height) ** 2)])
        a, b = np.square(self._rays) @ signs, self._rays @ (signs * eye)
        discriminant = b**2 - a * (np.square(eye) @ signs)
        distances = (-b - np.sqrt(discriminant.clip(0))) / a
        z = self._eye[2] + distances * self._rays[..., 2]
        return self._seen(distances, (discriminant > 0) & (z > 0) & (z < height))

    def _seen(self, distances, mask):
        """The object's region and the frame."""
        depth = np.where(mask, distances, -self._eye[2] / self._rays[..., 2]).astype(np.float32)
        image = np.where(mask[..., None], np.uint8([30, 30, 200]), np.uint8(150))
        return region_of(mask), Frame(image, 0.0, depth=depth, camera=CAMERA)


def region_of(mask):
    x, y, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return Region((x, y, x + width, y + height), mask[y : y + height, x : x + width])
