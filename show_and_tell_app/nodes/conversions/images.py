"""Camera images and photos."""

from array import array
from pathlib import Path

import cv2
from sensor_msgs.msg import CompressedImage
from sensor_msgs.msg import Image as ImageMessage
from show_and_tell import msg
from std_msgs.msg import Header

from colour_learner.errors import Refusal
from colour_learner.vision.samples import Image
from show_and_tell_app.components.source_selector import Photo


def image_to_msg(image: Image, header: Header) -> ImageMessage:
    height, width = image.shape[:2]
    data = array("B", image.tobytes())
    return ImageMessage(
        header=header, height=height, width=width, encoding="bgr8", step=3 * width, data=data
    )


def compressed_to_msg(image: Image, header: Header, kind: str = "jpeg") -> CompressedImage:
    data = array("B", cv2.imencode(f".{kind}", image)[1].tobytes())
    return CompressedImage(header=header, format=kind, data=data)


def photo_to_msg(photo: Photo, photo_id: str) -> msg.Photo:
    """Encode a photo losslessly, so that a lesson is the same over DDS as in one process."""
    if isinstance(photo, Path):
        try:
            return photo_to_msg(photo.read_bytes(), photo_id)
        except OSError as error:
            raise Refusal(f"cannot read {photo}: {error.strerror}") from error
    if isinstance(photo, bytes):
        return msg.Photo(id=photo_id, image=CompressedImage(data=array("B", photo)))
    return msg.Photo(id=photo_id, image=compressed_to_msg(photo, Header(), "png"))
