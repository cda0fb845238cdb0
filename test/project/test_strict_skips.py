import os
import subprocess
import sys

import pytest

from support.app import ROOT


@pytest.mark.parametrize("allowed, status", [("", 0), ("moon|mars", 0), ("mars", 1)])
def test_only_an_expected_skip_passes_in_ci(tmp_path, allowed, status):
    (tmp_path / "test_it.py").write_text("import pytest\ndef test_it(): pytest.skip('no moon')")
    settings = {"SHOW_AND_TELL_MAY_SKIP": allowed, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    settings |= {"PYTHONPATH": str(ROOT / "test"), "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-m", "pytest", "-p", "support.strict_skips"]
    assert subprocess.run(command, cwd=tmp_path, env=os.environ | settings).returncode == status
