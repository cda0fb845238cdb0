"""Hearing: accuracy, new words, speed against faster-whisper, and the wait for a reply.

    python benchmarks/speech.py DATA_DIR [--full] [PART...]

It needs the Whisper model. By default it takes a sample of each set. With --full, accuracy is
measured on every clip, and times on a larger sample.
The part `latency` starts a private PulseAudio, and needs the test dependencies.
"""

import argparse
import csv
import queue
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from dialogue_manager.conversation.reply import LEAST_CONFIDENCE
from dialogue_manager.speech.audio import RATE, read_audio
from dialogue_manager.speech.listener import transcribe
from dialogue_manager.speech.loading import load_recogniser
from dialogue_manager.speech.matching import COMMON_COLOURS, words_of
from show_and_tell_app.locations import models_folder

LITTLE_WORDS = {"a", "an", "the", "this", "that", "that's", "it", "it's", "is", "one"}


def content(text):
    """Every other word must be right, in order, with none added."""
    return [w for w in words_of(text.replace("color", "colour")) if w not in LITTLE_WORDS]


def with_noise(samples, seed, decibels=10):
    level = np.sqrt(np.mean(samples**2) / 10 ** (decibels / 10))
    return (samples + np.random.default_rng(seed).normal(0, level, len(samples))).astype(np.float32)


def report(what, marks):
    marks = list(marks)
    print(f"{what}: {sum(marks)} of {len(marks)} ({sum(marks) / len(marks):.1%})", flush=True)


class Bench:
    def __init__(self, data, full):
        self.data, self.full = data, full
        self.recogniser = load_recogniser("whisper", models_folder())

    def rows(self, name, every=1, **wanted):
        with (self.data / name / "labels.csv").open(newline="") as file:
            rows = [row for row in csv.DictReader(file) if wanted.items() <= row.items()]
        chosen = rows if self.full else rows[::every]
        return [row | {"sound": read_audio(self.data / name / row["file"])} for row in chosen]

    def hear(self, samples, words=()):
        return transcribe(self.recogniser, samples, words)

    def yes_no(self):
        said = cache(lambda label: self.rows("speech_yes_no", 10, label=label))
        rows = said("yes") + said("no")
        report("Yes and no", (words_of(self.hear(r["sound"]).text) == [r["label"]] for r in rows))
        others = (words_of(self.hear(r["sound"]).text) for r in said("right") + said("_unknown_"))
        report("Other words taken for yes or no", (bool({"yes", "no"} & set(w)) for w in others))
        noise = self.rows("speech_yes_no", label="_silence_")
        report(
            "Noise and silence that give text", (bool(self.hear(r["sound"]).text) for r in noise)
        )

    def sentences(self):
        rows = self.rows("speech_synthetic", 4, set="tutor")
        for name, noisy in (("clean", False), ("at 10 dB", True)):
            heard = [
                self.hear(with_noise(row["sound"], 100 + seed) if noisy else row["sound"])
                for seed, row in enumerate(rows)
            ]
            marks = [
                content(h.text) == content(r["text"]) for h, r in zip(heard, rows, strict=True)
            ]
            report(f"Tutor sentences, {name}", marks)
            checked = Counter(
                right
                for h, right in zip(heard, marks, strict=True)
                if h.confidence < LEAST_CONFIDENCE
            )
            print(f"  checked with the tutor: {checked[False]} wrong, {checked[True]} right")

    def grid(self):
        rows = self.rows("speech_grid", 7)
        for name, words in (("empty memory", ()), ("taught", ("blue", "green", "red", "white"))):
            heard = [words_of(self.hear(row["sound"], words).text) for row in rows]
            colours = [[word for word in said if word in COMMON_COLOURS] for said in heard]
            marks = (found == [row["colour"]] for found, row in zip(colours, rows, strict=True))
            report(f"GRID colour words, {name}", marks)

    def new_words(self):
        rows = self.rows("speech_synthetic", set="novel")
        typed = list(dict.fromkeys(row["word"] for row in rows))
        sample = rows if self.full else rows[::5]
        report("After one typing", (self.says(r["sound"], r["word"], typed) for r in sample))

        # Each voice in turn teaches every word once; then all the other clips are tried.
        marks = {True: [], False: []}
        for turn, (voice, own) in enumerate(groupby(rows, lambda row: row["voice"])):
            first = {row["word"]: row for row in own if row["take"] == "0"}
            spelling = {
                word: " ".join(content(self.hear(row["sound"]).text)) for word, row in first.items()
            }
            print(f"  {voice} was heard to say: {', '.join(spelling.values())}")
            later = [row for row in rows if row is not first[row["word"]]]
            for row in later if self.full else later[turn::11]:
                found = self.says(row["sound"], spelling[row["word"]], list(spelling.values()))
                marks[row["voice"] == voice].append(found)
        report("After one hearing", marks[True] + marks[False])
        report("  from another speaker", marks[False])

        for kind in ("distractor", "near"):
            heard = [
                self.hear(r["sound"], typed) for r in self.rows("speech_synthetic", 4, set=kind)
            ]
            merged = [h for h in heard if set(typed) & set(words_of(h.text))]
            silently = sum(h.confidence >= LEAST_CONFIDENCE for h in merged)
            print(
                f"Words of the set {kind!r} taken for a taught one: {len(merged)} of {len(heard)}"
            )
            print(f"  with no check: {silently}")

    def says(self, samples, word, taught):
        return (
            bool(word) and f" {word} " in f" {' '.join(words_of(self.hear(samples, taught).text))} "
        )

    def speed(self):
        from faster_whisper import WhisperModel

        peer = WhisperModel(str(models_folder() / "whisper"))
        contenders = {
            "faster-whisper": lambda s: " ".join(part.text for part in peer.transcribe(s)[0]),
            "Show and Tell": lambda s: self.hear(s).text,
        }
        rows = self.rows("speech_synthetic", set="tutor")[:: 4 if self.full else 13]
        clips = [(row["sound"], row["text"]) for row in rows]
        clips += [(with_noise(sound, 100 + seed), text) for seed, (sound, text) in enumerate(clips)]
        cpu, wall, right = Counter(), Counter(), Counter()
        for recognise in contenders.values():
            recognise(clips[0][0])
        for sound, text in clips:
            for name, recognise in contenders.items():
                started = time.process_time(), time.perf_counter()
                right[name] += content(recognise(sound)) == content(text)
                cpu[name] += (time.process_time() - started[0]) / len(clips)
                wall[name] += (time.perf_counter() - started[1]) / len(clips)
        for name in contenders:
            print(
                f"{name}: {wall[name]:.2f} s a sentence, {cpu[name]:.2f} s of CPU, "
                f"{right[name]} of {len(clips)} right"
            )
        theirs, ours = contenders
        print(f"Speed-up: {wall[theirs] / wall[ours]:.1f}; in CPU {cpu[theirs] / cpu[ours]:.1f}")

    def latency(self):
        """Both ends are read from a second recording of the room, so no buffer is left out."""
        from dialogue_manager.speech.microphone import Microphone
        from show_and_tell_app.cli.voice import voice
        from show_and_tell_app.components.robot import Robot
        from show_and_tell_app.components.settings import (
            THROWAWAY,
            DialogueSettings,
            LearnerSettings,
            PerceptionSettings,
        )
        from show_and_tell_app.components.speech_settings import HearingSettings, SpeakingSettings
        from show_and_tell_app.table import Table
        from support.sound import private_room, silence, until

        rows = self.rows("speech_synthetic", set="tutor")[:: 4 if self.full else 11]
        settings = PerceptionSettings(), LearnerSettings(memory=THROWAWAY), DialogueSettings()
        table, waits, states = Table(0), [], queue.SimpleQueue()
        with (
            private_room() as room,
            Robot(*settings) as robot,
            voice(robot, HearingSettings(), SpeakingSettings(), lambda _: None) as parts,
        ):
            parts.speaking_listeners.append(states.put)
            until(lambda: parts.speech_in.status.condition == "fine")
            for row in rows:
                with closing(Microphone("")) as witness:
                    witness.wait_until_open()
                    if robot.show(table.next().image).text:
                        while states.get(timeout=30):
                            pass
                    began = time.monotonic()
                    with ThreadPoolExecutor() as pool:
                        pool.submit(room.play, np.concatenate([silence(0.2), row["sound"]]))
                        waits += wait_for_reply(witness, began, states)
        print(f"Wait for the reply: median {statistics.median(waits):.2f} s, ", end="")
        print(f"longest {max(waits):.2f} s, over {len(waits)} replies to {len(rows)} sentences")


def wait_for_reply(witness, began, states):
    """The last silence before the robot's first sound. Nothing if it gives no reply."""
    loud = []
    while states.empty() and time.monotonic() < began + 7:
        loud += loud_block(witness)
    if states.empty():
        return []
    replied = time.monotonic()
    while not loud or loud[-1] < replied + 0.1:
        loud += loud_block(witness)
    while states.get(timeout=30):
        pass
    gaps = [(after - before, after) for before, after in pairwise(loud) if after > replied - 0.3]
    return [max(gaps)[0] - 512 / RATE]


def loud_block(witness):
    samples, start = witness.read()
    return [start] if len(samples) and samples.std() > 0.005 else []


PARTS = ("yes_no", "sentences", "grid", "new_words", "speed", "latency")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--full", action="store_true")
    arguments = parser.parse_intermixed_args()
    bench = Bench(arguments.data, arguments.full)
    for part in arguments.parts or PARTS:
        getattr(bench, part)()
