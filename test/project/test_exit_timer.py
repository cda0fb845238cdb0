import subprocess
import sys

import pytest

from support.app import ROOT


@pytest.mark.parametrize("status", [0, 1])
def test_a_process_that_is_stuck_with_the_lock_held_still_exits(status):
    code = (
        "import ctypes; from show_and_tell_app.nodes.exit_timer import exit_within;"
        f"print('kept'); exit_within(1, {status}); ctypes.PyDLL(None).pause()"
    )
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, timeout=60)
    assert (result.returncode, result.stdout) == (status, b"kept\n")
