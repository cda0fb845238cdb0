"""Set-up that every entry point does before it imports NumPy."""

import os


def limit_blas_threads() -> None:
    """Keep BLAS to one thread. The matrices are small, so more would only spin on needed cores."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
