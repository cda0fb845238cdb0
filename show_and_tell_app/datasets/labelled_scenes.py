"""Find and measure the object that each row of a `labels.csv` is about."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from colour_learner.errors import Refusal
from colour_learner.values import Scene
from colour_learner.vision.features.registry import Feature
from colour_learner.vision.images.photos import read_frame
from show_and_tell_app.components.perception import Perception
from show_and_tell_app.datasets.labels import LabelledPhoto
from show_and_tell_app.datasets.measuring import measure_photos
from show_and_tell_app.ids import new_id


def labelled_scenes(
    photos: Sequence[LabelledPhoto], features: Sequence[Feature], models: Path
) -> Iterator[Scene]:
    """Generate a scene for each photo, whose topic is the object in its box or
    else the chief one.
    """
    features = list({feature.key: feature for feature in features}.values())
    files = [photo.file for photo in photos if not photo.box]
    whole = measure_photos(files, features, models, only_topic=True)
    with closing(Perception(features, models, new_id)) as perception:
        in_view = None
        for photo in photos:
            if not photo.box:
                yield next(whole)
                continue
            try:
                if photo.file != in_view:
                    perception.photo(read_frame(photo.file), new_id())
                    in_view = photo.file
                yield perception.attend(photo.box)
            except Refusal as error:
                yield Scene(showing=new_id(), still=True, problem=f"{photo.file.name}: {error}")
    yield from whole  # Nothing is left, but running to its end stops the workers.
