"""Download DINOv2-small and convert it for ONNX Runtime. Only this step needs PyTorch."""

from pathlib import Path

from colour_learner.vision.features.embedding import MODEL_FILE, SIDE, TOKEN_SIDE
from show_and_tell_app.models.onnx_export import to_onnx

SOURCE = "facebook/dinov2-small"


def install(folder: Path) -> None:
    """Write the model, as one file with 8-bit weights, into the empty `folder`."""
    import torch
    from transformers import AutoModel

    model = AutoModel.from_pretrained(SOURCE).eval()
    embeddings, picture = model.embeddings, torch.zeros(1, 3, SIDE, SIDE)
    # Fit the position table to our one picture size now, or every run would resample it.
    tokens = torch.zeros(1, 1 + (SIDE // TOKEN_SIDE) ** 2, model.config.hidden_size)
    positions = embeddings.interpolate_pos_encoding(tokens, SIDE, SIDE)
    embeddings.position_embeddings = torch.nn.Parameter(positions.detach())
    to_onnx(model, {"picture": picture}, ("tokens", "summary"), folder / MODEL_FILE)
