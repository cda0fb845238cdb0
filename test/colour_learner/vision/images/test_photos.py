"""Photos as people save them."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from colour_learner.errors import Refusal
from colour_learner.vision.images.colourless import is_colourless
from colour_learner.vision.images.photos import decode_frame, list_photos, read_photo

CORNERS = np.array([[(200, 40, 40), (40, 160, 60)], [(40, 80, 200), (230, 230, 230)]], np.uint8)
PHOTO = Image.fromarray(CORNERS.repeat(16, axis=0).repeat(32, axis=1))
FORMATS = ["JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "HEIF", "AVIF"]
TURN = Image.Transpose
STORED_AS = {
    2: TURN.FLIP_LEFT_RIGHT,
    3: TURN.ROTATE_180,
    4: TURN.FLIP_TOP_BOTTOM,
    5: TURN.TRANSPOSE,
    6: TURN.ROTATE_90,
    7: TURN.TRANSVERSE,
    8: TURN.ROTATE_270,
}


def decode_photo(*arguments):
    return decode_frame(*arguments).image


def saved(photo, kind, **options):
    file = io.BytesIO()
    photo.save(file, kind, **options)
    return file.getvalue()


def assert_is_the_photo(image):
    assert image.shape == (32, 64, 3)
    assert np.abs(image[8::16, 16::32, ::-1] - CORNERS.astype(int)).max() < 8


@pytest.mark.parametrize(
    ("kind", "mode"),
    [*((kind, "RGB") for kind in FORMATS), ("JPEG", "CMYK"), ("TIFF", "CMYK"), ("PNG", "RGBA")],
)
def test_formats_and_modes(kind, mode):
    assert_is_the_photo(decode_photo(saved(PHOTO.convert(mode), kind)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_a_turned_photo_comes_out_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert_is_the_photo(
        decode_photo(saved(PHOTO.transpose(STORED_AS[orientation]), kind, exif=exif.tobytes()))
    )


@pytest.mark.parametrize("colour", [(200, 40, 40), (255, 255, 255), (0, 0, 0)])
def test_a_cut_out_stands_out_whatever_its_hidden_pixels_hold(colour):
    photo = Image.new("RGBA", (64, 64), (*colour, 0))
    photo.paste((*colour, 255), (16, 16, 48, 48))
    image = decode_photo(saved(photo, "PNG")).astype(int)
    assert tuple(image[32, 32, ::-1]) == colour and np.abs(image[0, 0] - image[32, 32]).max() > 100


@pytest.mark.parametrize("levels", [np.uint8([60, 180]), np.uint16([60 * 257, 180 * 257])])
def test_grey_photos_keep_their_levels_and_are_colourless(levels):
    frame = decode_frame(saved(Image.fromarray(levels[None]), "PNG"))
    assert frame.image[0].tolist() == [[60] * 3, [180] * 3] and is_colourless(frame)


def test_a_colour_profile_is_applied_and_a_broken_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    assert_is_the_photo(decode_photo(saved(PHOTO, "PNG", icc_profile=swapped))[..., ::-1])
    assert_is_the_photo(decode_photo(saved(PHOTO, "PNG", icc_profile=b"nonsense")))


def test_a_phones_largest_photo_opens():
    assert decode_photo(saved(Image.new("L", (9248, 6936)), "JPEG")).shape == (6936, 9248, 3)


@pytest.mark.parametrize("side", [14_500, 60_000])
def test_a_vast_photo_is_refused_from_its_header(side):
    data = saved(PHOTO, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(Refusal, match="210 megapixels"):
        decode_photo(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_file_gives_a_picture_or_a_refusal_that_names_it(kind):
    random, whole, refused = np.random.default_rng(0), saved(PHOTO, kind), 0
    for _ in range(60):
        data = bytearray(whole[: random.choice([len(whole), random.integers(1, len(whole))])])
        data[random.integers(min(200, len(data)))] = random.integers(256)
        try:
            image = decode_photo(bytes(data), "holiday")
        except Refusal as error:
            assert "holiday" in str(error)
            refused += 1
        else:
            assert image.dtype == np.uint8 and image.shape[2] == 3
    assert refused > 10


def test_any_file_name_is_listed_and_read(tmp_path):
    names = ["-a b.JPG", "IMG_1.HEIC", "a.avif", "sub/été 赤.webp", "z%d[1].jpeg"]
    (tmp_path / "sub").mkdir()
    for name in [*names, "._resource fork.jpg", "notes.txt"]:
        (tmp_path / name).write_bytes(saved(PHOTO, "PNG"))
    assert list_photos(tmp_path) == [tmp_path / name for name in names]
    for path in list_photos(tmp_path):
        assert_is_the_photo(read_photo(path))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.jpg", "No such file"),
        ("", "not a file"),
        ("empty.jpg", "is not a JPEG"),
        ("\0", "null"),
    ],
)
def test_an_unreadable_path_is_refused_with_its_cause(tmp_path, name, cause):
    (tmp_path / "empty.jpg").touch()
    with pytest.raises(Refusal, match=cause):
        read_photo(tmp_path / name)
