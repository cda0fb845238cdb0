"""Set-up that every entry point does before it imports NumPy."""

import os


def limit_blas_threads() -> None:
    """The matrices are small, so more threads would only spin on cores that the robot needs."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
