"""Download Whisper and convert it for CTranslate2. Only this step needs PyTorch."""

from pathlib import Path

SOURCE = "openai/whisper-base"


def install(folder: Path) -> None:
    """Write the model, with 8-bit weights, into the empty `folder`."""
    from ctranslate2.converters import TransformersConverter

    converter = TransformersConverter(
        SOURCE, copy_files=["tokenizer.json", "preprocessor_config.json"]
    )
    # The converter wants to make the folder itself.
    converter.convert(str(folder), quantization="int8", force=True)
