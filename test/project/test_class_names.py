"""A search for a class finds one definition."""

import re
from collections import Counter

from support.app import ROOT

PACKAGES = ("colour_learner", "dialogue_manager", "show_and_tell_app")


def test_no_two_classes_in_the_source_share_a_name():
    names = Counter(
        name
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for name in re.findall(r"^class (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    )
    assert names["Conversation"] == 1
    assert [name for name, count in names.items() if count > 1] == []
