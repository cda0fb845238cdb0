"""Convert a PyTorch module for ONNX Runtime."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


def to_onnx(
    module: Any,
    inputs: Mapping[str, Any],
    outputs: Sequence[str],
    file: Path,
    any_length: Sequence[str] = (),
) -> None:
    """Write it as one file with 8-bit weights. `inputs` holds an example of each, by name.

    The inputs named in `any_length` may vary along their first axis.
    """
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic

    with TemporaryDirectory() as scratch:
        exact = Path(scratch, file.name)
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_shapes=[{0: "length"} if name in any_length else None for name in inputs],
            dynamo=True,
            verbose=False,
        )
        # Using seven of the bits keeps sums from overflowing on processors that lack VNNI.
        quantize_dynamic(
            exact,
            file,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
