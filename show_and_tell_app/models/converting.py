"""Convert one model. It is run as a script, by the throwaway environment's Python.

Usage: converting.py NAME FOLDER [PATH...], where the paths are the product's own `sys.path`.
"""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    name, folder, *product_paths = sys.argv[1:]
    own_paths = list(sys.path)
    sys.path += product_paths
    converter = import_module(f"show_and_tell_app.models.{name}")
    # transformers would import any torchvision that it found there, built for another PyTorch.
    sys.path[:] = own_paths
    converter.install(Path(folder))
