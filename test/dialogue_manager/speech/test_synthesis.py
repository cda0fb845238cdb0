"""The voice, each time in a process of its own, as pyttsx3's engine is global."""

import subprocess
import sys

import pytest

from support.app import ROOT
from support.sound import needs_espeak

pytestmark = needs_espeak

# eSpeak queues settings for a thread of its own, and cancelling drops those that still wait.
LAG = """
from pyttsx3.drivers import _espeak
waiting, set_now, synthesise_now = [], _espeak.SetParameter, _espeak.Synth

def catch_up(*arguments, **options):
    while waiting:
        set_now(*waiting.pop(0))
    return synthesise_now(*arguments, **options)

_espeak.SetParameter = lambda *setting: waiting.append(setting)
_espeak.IsPlaying, _espeak.Cancel, _espeak.Synth = lambda: bool(waiting), waiting.clear, catch_up
"""
SAY = """
from dialogue_manager.speech.synthesis import Synthesiser
synthesiser = Synthesiser({!r}, {})
sayings = [synthesiser.synthesise("The colour is yellow.") for _ in range(20)]
print(*(len(samples) / rate for samples, rate in sayings))
"""


def seconds(words_per_minute, accent="en-us", first=""):
    command = [sys.executable, "-c", first + SAY.format(accent, words_per_minute)]
    output = subprocess.check_output(command, text=True, cwd=ROOT)
    return [float(length) for length in output.splitlines()[-1].split()]


def test_every_sentence_is_whole_and_at_the_chosen_speed():
    assert min(seconds(100)) > 1.8 * max(seconds(200))


def test_the_chosen_speed_holds_on_a_computer_so_busy_that_espeaks_thread_lags():
    assert seconds(100, first=LAG) == pytest.approx(seconds(100), abs=0.05)


@pytest.mark.parametrize("accent", ["en-gb", "en-gb+f3", "fr-fr", "en", "English (Scotland)"])
def test_an_accent_is_a_language_or_a_name_from_espeaks_list(accent):
    assert min(seconds(170, accent)) > 0.5
