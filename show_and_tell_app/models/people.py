"""Download DETR and convert it for ONNX Runtime. Only this step needs PyTorch."""

import re
from pathlib import Path
from typing import Any

from colour_learner.vision.detection.model.detr import MODEL_FILE, SIZE
from show_and_tell_app.models.onnx_export import to_onnx

SOURCE = "facebook/detr-resnet-50"

# The checkpoint's backbone is timm's ResNet, which needs torchvision. transformers has the same
# network under other names.
_TIMM_PREFIX = "model.backbone.conv_encoder.model."
_LAYER_KINDS = {"conv": "convolution", "bn": "normalization"}


def install(folder: Path) -> None:
    """Write the model into the empty `folder`."""
    import torch
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file
    from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

    weights = load_file(hf_hub_download(SOURCE, "model.safetensors"))
    config = DetrConfig(
        backbone_config=ResNetConfig(out_features=["stage4"]),
        num_labels=len(weights["class_labels_classifier.bias"]) - 1,
    )
    model, report = DetrForObjectDetection.from_pretrained(
        None,
        config=config,
        state_dict={_renamed(name): values for name, values in weights.items()},
        output_loading_info=True,
    )
    if report["missing_keys"]:
        raise ValueError(f"{SOURCE} lacks the weights {min(report['missing_keys'])}")

    def detect(picture: Any) -> Any:
        found = model(picture)
        return found.logits[0].softmax(-1)[:, :-1], found.pred_boxes[0]  # The last is "no object".

    module = torch.nn.ModuleList([model]).eval()
    module.forward = detect
    picture = torch.zeros(1, 3, *SIZE[::-1])
    to_onnx(module, {"picture": picture}, ("scores", "boxes"), folder / MODEL_FILE)


def _renamed(name: str) -> str:
    if not name.startswith(_TIMM_PREFIX):
        return name
    name = name.removeprefix(_TIMM_PREFIX)
    name = re.sub(r"^(conv|bn)1", lambda m: f"embedder.embedder.{_LAYER_KINDS[m[1]]}", name)
    name = re.sub(r"^layer(\d)", lambda m: f"encoder.stages.{int(m[1]) - 1}.layers", name)
    name = re.sub(r"(conv|bn)(\d)", lambda m: f"layer.{int(m[2]) - 1}.{_LAYER_KINDS[m[1]]}", name)
    name = name.replace("downsample.0", "shortcut.convolution")
    return _TIMM_PREFIX + name.replace("downsample.1", "shortcut.normalization")
