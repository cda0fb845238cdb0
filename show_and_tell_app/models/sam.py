"""Download Segment Anything 2.1 and convert it for ONNX Runtime. Only this step needs PyTorch.

The model was trained on squares of 1024 pixels. Scaled down to fit a smaller input, it no longer
knows which of its masks is right. So the small picture is treated as a window onto a blank square
of the full size: it keeps that square's position embeddings, and the decoder also gets the
square's corner tokens, where its attention rests when nothing else fits. That is as accurate as the
full size at a quarter of the cost.
"""

from pathlib import Path
from typing import Any

from colour_learner.vision.detection.model.sam import (
    DECODER_FILE,
    ENCODER_FILE,
    LEVELS,
    MASK_STRIDE,
    SIZE,
)
from show_and_tell_app.models.onnx_export import to_onnx

SOURCE = "facebook/sam2.1-hiera-tiny"

_TRAINED_SIDE = 1024
_STRIDES = (4, 8, 16)
"""Pixels a token, for each of the levels."""
_WINDOW_CORNER = (160, 288)
"""x and y of the window in the square: near the middle, and on the coarsest token grid."""


def install(folder: Path) -> None:
    """Write the model's two halves, with 8-bit weights, into the empty `folder`."""
    import torch
    from transformers import Sam2Model

    model = Sam2Model.from_pretrained(SOURCE).eval().requires_grad_(False)
    (width, height), (left, top) = SIZE, _WINDOW_CORNER

    def window(square: Any) -> Any:
        stride = _TRAINED_SIDE // square.shape[-1]
        return square[
            ..., top // stride : (top + height) // stride, left // stride : (left + width) // stride
        ]

    def corner_row(square: Any) -> Any:
        corners = square[..., [0, 0, -1, -1], [0, -1, 0, -1]]
        return corners[..., None, torch.arange(width // _STRIDES[-1]) % 4]

    def encode(picture: Any) -> Any:
        maps = model.get_image_features(picture, return_dict=True).fpn_hidden_states
        maps[-1] = maps[-1] + model.no_memory_embedding
        return tuple(
            level.permute(1, 2, 0).reshape(1, -1, *(side // stride for side in picture.shape[2:]))
            for level, stride in zip(maps, _STRIDES, strict=True)
        )

    blank_corners = corner_row(encode(torch.zeros(1, 3, _TRAINED_SIDE, _TRAINED_SIDE))[-1])
    positions = model.get_image_wide_positional_embeddings()
    positions = torch.cat([window(positions), corner_row(positions)], 2)
    backbone = model.vision_encoder.backbone
    patch_positions = backbone._get_pos_embed((_TRAINED_SIDE // _STRIDES[0],) * 2)
    patch_positions = window(patch_positions.permute(0, 3, 1, 2)).permute(0, 2, 3, 1).contiguous()
    backbone._get_pos_embed = lambda _: patch_positions
    # Asked for several masks, the decoder drops its single best, which suits a box. Keep all four.
    model.mask_decoder._dynamic_multimask_via_stability = lambda *answers: answers

    def decode(points: Any, kinds: Any, fine: Any, middle: Any, coarse: Any) -> Any:
        places = (points + torch.tensor([left - 0.5, top - 0.5]))[None, None]
        logits, qualities, *_ = model.mask_decoder(
            image_embeddings=torch.cat([coarse, blank_corners], 2),
            image_positional_embeddings=positions,
            sparse_prompt_embeddings=model.prompt_encoder._embed_points(
                places, kinds[None, None], pad=False
            ),
            dense_prompt_embeddings=model.prompt_encoder.no_mask_embed.weight.view(1, -1, 1, 1),
            multimask_output=False,
            high_resolution_features=[
                torch.nn.functional.pad(level, (0, 0, 0, _STRIDES[-1] // stride))
                for level, stride in zip((fine, middle), _STRIDES, strict=False)
            ],
        )
        return logits[0, 0, :, : height // MASK_STRIDE], qualities[0, 0]

    def half(forward: Any) -> Any:
        module = torch.nn.ModuleList([model]).eval()
        module.forward = forward
        return module

    picture = torch.zeros(1, 3, height, width)
    to_onnx(half(encode), {"picture": picture}, LEVELS, folder / ENCODER_FILE)
    prompt = {"points": torch.zeros(3, 2), "kinds": torch.ones(3, dtype=torch.int64)}
    levels = dict(zip(LEVELS, encode(picture), strict=True))
    to_onnx(
        half(decode), prompt | levels, ("logits", "qualities"), folder / DECODER_FILE, tuple(prompt)
    )
