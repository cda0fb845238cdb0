"""Downloads Segment Anything 2.1 and converts it for ONNX Runtime. Only this step needs PyTorch."""

from pathlib import Path
from typing import Any

from colour_learner.vision.detection.segmenter import DECODER_FILE, ENCODER_FILE, LEVELS, SIDE
from show_and_tell_app.models.conversion import to_onnx

SOURCE = "facebook/sam2.1-hiera-tiny"


def install(folder: Path) -> None:
    """Write the model's two halves, with 8-bit weights, into the empty `folder`."""
    import torch
    from transformers import Sam2Config, Sam2Model

    # The model was trained on pictures of 1024 pixels, which take seven times as long.
    config = Sam2Config.from_pretrained(SOURCE)
    config.prompt_encoder_config.image_size = SIDE
    config.vision_config.backbone_feature_sizes = [[SIDE // step] * 2 for step in (4, 8, 16)]
    model = Sam2Model.from_pretrained(SOURCE, config=config).eval()

    def encode(picture: Any) -> Any:
        maps = model.get_image_features(picture, return_dict=True).fpn_hidden_states
        maps[-1] = maps[-1] + model.no_memory_embedding
        sizes = zip(maps, model.backbone_feature_sizes, strict=True)
        return tuple(level.permute(1, 2, 0).reshape(1, -1, *size) for level, size in sizes)

    def decode(points: Any, kinds: Any, fine: Any, middle: Any, coarse: Any) -> Any:
        found = model(
            input_points=points.view(1, 1, 2, 2),
            input_labels=kinds.view(1, 1, 2),
            image_embeddings=[fine, middle, coarse],
        )
        return found.pred_masks[0, 0], found.iou_scores[0, 0]

    def half(forward: Any) -> Any:
        module = torch.nn.ModuleList([model]).eval()
        module.forward = forward
        return module

    picture = torch.zeros(1, 3, SIDE, SIDE)
    with torch.no_grad():
        levels = dict(zip(LEVELS, encode(picture), strict=True))
    to_onnx(half(encode), {"picture": picture}, LEVELS, folder / ENCODER_FILE)
    inputs = {"points": torch.zeros(4), "kinds": torch.ones(2, dtype=torch.int32), **levels}
    to_onnx(half(decode), inputs, ("logits", "qualities"), folder / DECODER_FILE)
