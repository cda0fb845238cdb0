"""The throwaway Python environment in which models are downloaded and converted."""

import errno
import os
import re
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from colour_learner.errors import Refusal

TORCH_VERSION = "2.13.0"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
# On Linux, PyPI's own build brings gigabytes of CUDA. Only the CPU build has this suffix.
_TORCH = f"torch=={TORCH_VERSION}" + ("+cpu" if sys.platform == "linux" else "")
_RUNTIMES = ("numpy", "onnxruntime", "ctranslate2")
"""Converting with the product's own versions of these makes files that it can load."""
_HERE = Path(__file__).parent
_DISK_FULL = re.compile(r"No space left on device|Disk quota exceeded|Not enough free disk")
_NO_NETWORK = re.compile(
    r"Connect(ion)?(Error|Timeout)|couldn't connect|name resolution|Network is unreachable"
    r"|ReadTimeout|timed out|RemoteProtocolError|IncompleteRead|LocalEntryNotFound",
    re.IGNORECASE,
)


class ConversionEnvironment:
    """Everything that it writes is under `folder`, and what it has finished is not done again."""

    def __init__(self, folder: Path, on_output: Callable[[str], None], lock: int) -> None:
        """Work in `folder`. Each child holds the file descriptor `lock` for as long as it may
        write.
        """
        self._folder, self._on_output, self._lock = folder, on_output, lock
        self._python = folder / "python" / "bin" / "python"

    def prepare(self) -> None:
        """Install PyTorch and the converters."""
        requirements = _HERE / "requirements.txt"
        runtimes = [_as_installed(name) for name in _RUNTIMES]
        wanted = f"{sys.version} {self._folder} {_TORCH} {runtimes} {requirements.read_text()}"
        ready = self._folder / "ready"
        if ready.exists() and ready.read_text() == wanted:
            return
        ready.unlink(missing_ok=True)
        # Made afresh, as pip may have been stopped halfway. Its downloads are still in the cache.
        self._run(sys.executable, "-m", "venv", "--clear", self._folder / "python")
        try:
            self._pip("--no-deps", _TORCH)  # A mirror or a folder of wheels may have it.
        except Refusal:
            self._pip("--no-deps", "--index-url", TORCH_CPU_INDEX, _TORCH)
        self._pip(_TORCH, *runtimes, "--requirement", requirements)
        ready.write_text(wanted)

    def convert(self, name: str, draft: Path) -> None:
        """Write the model into the empty folder `draft`."""
        product = [str(_HERE.parents[1]), *map(os.path.abspath, sys.path)]
        self._run(self._python, "-P", _HERE / "converting.py", name, draft, *product)

    def _pip(self, *arguments: str | Path) -> None:
        options = ("--no-compile", "--no-input", "--disable-pip-version-check", "--retries", "2")
        self._run(self._python, "-m", "pip", "install", *options, *arguments)

    def _run(self, *command: str | Path) -> None:
        """Run a command, passing on its output, and raise the likely cause if it fails."""
        last_lines: deque[str] = deque(maxlen=60)
        with subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            env=self._environment(),
            pass_fds=[self._lock],
        ) as process:
            try:
                for line in filter(None, map(str.strip, process.stdout or ())):
                    last_lines.append(line)
                    self._on_output(line)
            except BaseException:
                process.kill()
                process.wait()
                raise
        if process.returncode:
            raise _failure(list(last_lines), process.returncode)

    def _environment(self) -> dict[str, str]:
        """Make a child's environment variables, keeping the user's Hugging Face cache and pip
        settings.
        """
        (self._folder / "tmp").mkdir(exist_ok=True)
        inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return {
            "HF_HOME": str(self._folder / "downloads"),
            **inherited,
            "PIP_CACHE_DIR": str(self._folder / "cache" / "pip"),
            "PIP_USER": "0",
            "PYTHONPYCACHEPREFIX": str(self._folder / "cache" / "bytecode"),
            "PYTHONUNBUFFERED": "1",
            "TMPDIR": str(self._folder / "tmp"),
            "XDG_CACHE_HOME": str(self._folder / "cache"),
        }


def _as_installed(package: str) -> str:
    try:
        return f"{package}=={metadata.version(package)}"
    except metadata.PackageNotFoundError:
        return package


def _failure(lines: list[str], status: int) -> Exception:
    output, last = "\n".join(lines), "".join(lines[-1:])[:300]
    if _DISK_FULL.search(output):
        return OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if status < 0:
        return Refusal(f"it was ended by signal {-status}; converting needs about 3 GB of memory")
    if "ensurepip" in output:
        return Refusal("Python cannot make an environment. Run: sudo apt install python3-venv")
    if _NO_NETWORK.search(output):
        return Refusal(
            "the download failed. Check that pypi.org, download.pytorch.org and huggingface.co "
            f"can be reached, or copy the models from another computer ({last})"
        )
    return Refusal(last)
