"""Where an object is: its points, a position on its surface, its size and its oriented box."""

from dataclasses import replace

import numpy as np

from colour_learner.values import Point, SceneObject, Surface
from colour_learner.vision.geometry.boxes import standing_box
from colour_learner.vision.geometry.clouds import object_cloud
from colour_learner.vision.geometry.plane import Plane, Points
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Region


def placed(thing: SceneObject, region: Region, frame: Frame, plane: Plane | None) -> SceneObject:
    """Give an object its mask and, with depth and a camera model, its place in space."""
    cloud = object_cloud(region, frame, plane)
    if cloud is None:
        surface = Surface(region.box, region.mask)
        return replace(thing, surface=surface, position=None, size=None, oriented_box=None)
    points, (across, down) = cloud.points, cloud.angular_size
    # The 5th, 50th and 95th percentiles of depth, so that stray points do not count.
    near, middle, far = np.sort(points[:, 2])[[len(points) * k // 20 for k in (1, 10, 19)]].tolist()
    return replace(
        thing,
        surface=Surface(region.box, region.mask, points),
        position=_most_central(points[(points[:, 2] >= near) & (points[:, 2] <= far)]),
        size=(across * middle, down * middle, far - near),
        oriented_box=standing_box(points, plane) if plane else None,
    )


def _most_central(points: Points) -> Point:
    directions = points[:, :2] / points[:, 2:]
    x, y, z = points[np.square(directions - directions.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return x, y, z
