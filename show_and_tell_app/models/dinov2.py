"""Downloads DINOv2-small and converts it for ONNX Runtime. Only this step needs PyTorch."""

from pathlib import Path
from tempfile import TemporaryDirectory

from colour_learner.vision.embedding import MODEL_FILE, SIDE, TOKEN_SIDE

SOURCE = "facebook/dinov2-small"


def install(folder: Path) -> None:
    """Write the model, as one file with 8-bit weights, into the empty `folder`."""
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from transformers import AutoModel

    model = AutoModel.from_pretrained(SOURCE).eval()
    embeddings, picture = model.embeddings, torch.zeros(1, 3, SIDE, SIDE)
    # Fit the position table to our one picture size now, or every run would resample it.
    tokens = torch.zeros(1, 1 + (SIDE // TOKEN_SIDE) ** 2, model.config.hidden_size)
    positions = embeddings.interpolate_pos_encoding(tokens, SIDE, SIDE)
    embeddings.position_embeddings = torch.nn.Parameter(positions.detach())

    with TemporaryDirectory() as scratch:
        exact = Path(scratch, MODEL_FILE)
        torch.onnx.export(
            model,
            (picture,),
            exact,
            input_names=["picture"],
            output_names=["tokens", "summary"],
            dynamo=True,
            verbose=False,
        )
        # Seven-bit weights do not overflow on processors that lack VNNI.
        quantize_dynamic(
            exact,
            folder / MODEL_FILE,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
