"""How well people's pick commands are followed, and how long `find` and a turn take.

python benchmarks/picking.py DATA_DIR [--development] [--misses]

By default it scores every third scene, which was set aside before any command was read. Colours
and positions are given, so this measures the grammar and the resolver alone.
"""

import argparse
import csv
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from colour_learner.values import FindStatus, Scene
from dialogue_manager.acts import Utterance
from dialogue_manager.language.tokens import LONGEST_TURN
from support.talking import Props

COLOURS = ("orange", "yellow", "green", "blue")
SYNONYMS = {"cube": "block", "box": "block", "purple": "blue"}
KNOWN = " ".join(
    [*(f"colour={word}" for word in (*COLOURS, "purple")), "shape=block shape=cube shape=box"]
)
CLEAR = 0.9
"""The share of people who followed a clear command."""


def rows(file):
    with file.open(newline="", encoding="utf-8") as lines:
        return list(csv.DictReader(lines))


def follow(folder, development, misses):
    blocks, commands = rows(folder / "blocks.csv"), rows(folder / "commands.csv")
    names = sorted({block["scene"] for block in blocks}, key=int)
    outcomes = {"Clear commands": Counter(), "All commands": Counter()}
    taught = 0
    for name in (name for name in names if (name in names[2::3]) != development):
        props = Props(KNOWN, "opposite", SYNONYMS)
        things = {
            block["block"]: props.place(
                f"{block['colour']} block", int(block["x"]), int(block["y"])
            )
            for block in blocks
            if block["scene"] == name
        }
        scene = Scene(tuple(things.values()), topic=things["0"].id)
        for command in (command for command in commands if command["scene"] == name):
            finding = props.find(command["text"], scene)
            outcome = finding.status.value
            if finding.status is FindStatus.FOUND:
                right = finding.matches[0].object is things[command["target"]]
                outcome = "found rightly" if right else "found wrongly"
            clear = float(command["people_right"]) >= CLEAR
            for title in list(outcomes)[not clear :]:
                outcomes[title][outcome] += 1
            props.lessons.clear()
            props.conversation(scene).hear(Utterance("", command["text"]), 1.0)
            taught += bool(props.lessons)
            if misses and (
                props.lessons
                or outcome == "found wrongly"
                or (clear and outcome != "found rightly")
            ):
                note = "TAUGHT" if props.lessons else outcome
                why = finding.reason or " ".join(finding.unknown_words)
                print(f"    {name} {command['people_right']} {note} {why}: {command['text']}")
    for title, counts in outcomes.items():
        shares = (f"{outcome} {n / counts.total():.1%}" for outcome, n in counts.most_common())
        print(f"{title} ({counts.total()}): {', '.join(shares)}")
    print(f"Commands that changed the memory when said to the dialogue: {taught}")


def milliseconds(call, *arguments):
    start = time.process_time()
    call(*arguments)
    return 1000 * (time.process_time() - start)


def time_crowded_scene(objects, known_words=200, trials=300):
    """CPU time for sentences that were never heard before, with the learner's answers at hand."""
    random = Random(0)
    syllables = [consonant + vowel for consonant in "bdgklmnprstvz" for vowel in "aeiou"]
    words = ["".join(random.sample(syllables, 4)) for _ in range(known_words)]
    colours, nouns = words[::2], words[1::2]
    props = Props(" ".join([*(f"colour={w}" for w in colours), *(f"shape={w}" for w in nouns)]))
    things = [
        props.place(f"{random.choice(colours[:4])} {random.choice(nouns[:4])}", *place)
        for place in random.sample(
            [(x, y) for x in range(20, 620, 25) for y in range(20, 460, 25)], objects
        )
    ]
    scene = Scene(tuple(things), things[0].id, width=640, height=480)
    searches = (
        "the {0} {1}",
        "please pick up the second {0} {1} from the left",
        "bring me the {1} that is next to the {0} one and closest to you",
    )
    questions = (*searches, "how many {1} are there?", "what colour is the {1}?", "it's a {0} {1}")

    def sentences(forms):
        for trial in range(trials):
            form = forms[trial % len(forms)]
            yield form.format(random.choice(colours[:4]), random.choice(nouns[:4])) + " " * trial

    talk = props.conversation(scene)
    times = {
        "find": [milliseconds(props.find, text, scene) for text in sentences(searches)],
        "A turn": [milliseconds(talk.hear, Utterance("", t), 1.0) for t in sentences(questions)],
    }
    for title, each in times.items():
        median, slow = statistics.median(each), statistics.quantiles(each, n=20)[-1]
        print(f"{title}, {objects} objects: median {median:.2f} ms, 95% under {slow:.2f} ms")
    units = (" next to the one", " and between the ones", ", left of the one", " not red", " on it")
    longest = [(f"put the {nouns[0]}" + unit * LONGEST_TURN)[:LONGEST_TURN] for unit in units]
    longest += [(unit * LONGEST_TURN)[:LONGEST_TURN] for unit in ("the one by ", "is the ", "x y ")]
    for title, call in (
        ("find", lambda text: props.find(text, scene)),
        ("a turn", lambda text: talk.hear(Utterance("", text), 1.0)),
    ):
        worst = max(milliseconds(call, text) for text in longest)
        print(f"    The slowest of {len(longest)} longest phrases, for {title}: {worst:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--development", action="store_true", help="score the other scenes")
    parser.add_argument("--misses", action="store_true", help="list what went wrong")
    options = parser.parse_args()
    follow(options.data / "pick_commands", options.development, options.misses)
    for objects in (20, 40):
        time_crowded_scene(objects)


if __name__ == "__main__":
    main()
