"""How often `find` acts on the right thing, and on a wrong one, after a few examples.

    python benchmarks/knowing.py DATA_DIR [--seeds N] [--parts NAME,NAME]

It uses the pretrained models if they are installed. Each figure is a mean over seeds, with the
worst seed's in brackets.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[1]))

from photo_sets import Photos, options, scene_of

from colour_learner.values import FindStatus
from show_and_tell_app.datasets.labels import split
from show_and_tell_app.studies.lesson import Specimen, accuracy
from show_and_tell_app.table import COLOURS, SHAPES, Table
from show_and_tell_app.table.table import PAINTS

TRAITS = ("striped", "spotted", "shiny")
SECOND_PAINTS = {**PAINTS, "white": (245, 245, 245), "black": (25, 25, 25)}


def report(title, rows):
    """`rows` has a dict of shares for each seed. Those named "wrong..." should be low."""
    parts = []
    for name in rows[0]:
        shares = [row[name] for row in rows]
        worst = max(shares) if name.startswith("wrong") else min(shares)
        parts.append(f"{name} {np.mean(shares):.1%} ({worst:.1%})")
    print(f"{title}: {', '.join(parts)}", flush=True)


def found(robot, views, phrase):
    """The id of the view that `find` would act on."""
    robot.interpret(scene_of(views))
    finding = robot.find(phrase)
    return finding.matches[0].object.id if finding.status is FindStatus.FOUND else None


def found_as(robot, specimen, attribute):
    """The word by which a thing on its own is found. Only its likeliest can be."""
    answer = specimen.view and robot.believe(specimen.view)[attribute].answer
    article = "the " if attribute == "shape" else ""
    return answer.word if answer and found(robot, [specimen.view], article + answer.word) else None


def examples(specimens, attribute, each, random):
    by_word = defaultdict(list)
    for specimen in random.sample(specimens, len(specimens)):
        by_word[specimen.truth[attribute]].append(specimen)
    return {word: by_word[word][:each] for word in sorted(by_word)}


def open_set(robot, test, attribute, taught):
    pairs = [(s.truth[attribute], found_as(robot, s, attribute)) for s in test]
    return {
        "taught found": np.mean([word == said for word, said in pairs if word in taught]),
        "wrongly found, of all": np.mean([said not in (word, None) for word, said in pairs]),
        "wrongly found, of untaught": np.mean([bool(s) for w, s in pairs if w not in taught]),
    }


def few_examples(photos, seeds, name, teach_group, attribute="shape"):
    """Three examples a word from one group: naming with all words, finding with two thirds."""
    lesson, test = [], []
    for photo, specimen in photos.specimens(name, photos.features(["shape"]).values()).items():
        word = photo.truth["shape"]
        word = word if attribute == "shape" else f"{word.replace(' ', '')}'s carton"
        side = lesson if photo.group == teach_group else test
        side.append(replace(specimen, truth={attribute: word}))
    rows = []
    for seed in seeds:
        random = Random(seed)
        told = examples(lesson, attribute, 3, random)
        taught = random.sample(list(told), round(2 * len(told) / 3))
        robot = photos.robot([attribute], [s for word in taught for s in told[word]])
        rows.append(open_set(robot, test, attribute, taught))
        if attribute == "shape":
            robot = photos.robot([attribute], [s for word in told for s in told[word]])
            rows[-1]["named, with all words taught"] = accuracy(robot, test)
    report(f"{name}, as {attribute}s", rows)


def eth80(photos, seeds):
    """Each class in turn is never taught. The test is on other objects."""
    specimens = photos.specimens("eth80", photos.features(["shape"]).values())
    for each in (3, None):
        rows = []
        for seed, untaught in enumerate(sorted({p.truth["shape"] for p in specimens}), seeds[0]):
            lesson, test = ([specimens[p] for p in side] for side in split(list(specimens), seed))
            told = examples(lesson, "shape", each, Random(seed))
            del told[untaught]
            robot = photos.robot(["shape"], [s for word in told for s in told[word]])
            rows.append(open_set(robot, test[::2], "shape", told))
        report(f"eth80, {each or 'all the'} examples a word", rows)


def tidy_tables(photos, seeds):
    """Asked for by colour and shape, after 60 labelled photos."""
    for name in ("set_cards", "gazebo_table"):
        attributes, rows = ["colour", "shape"], []
        specimens = photos.specimens(name, photos.features(attributes).values())
        for seed in seeds:
            lesson, test = ([specimens[p] for p in side] for side in split(list(specimens), seed))
            robot = photos.robot(attributes, lesson[:60])
            hits = [
                bool(s.view and found(robot, [s.view], "the {colour} {shape}".format(**s.truth)))
                for s in test[::2]
            ]
            rows.append({"found": np.mean(hits)})
        report(name, rows)


def rendered(photos, table, thing, truth, setting=None):
    shown = table.picture([thing], setting).objects[0]
    return Specimen(truth, photos.view(shown.image, shown.mask))


def single_lesson(photos, seeds):
    rows = []
    for seed in seeds:
        table, hits = Table(seed), defaultdict(list)
        for _ in range(20):
            thing, setting, elsewhere = table.thing(), table.setting(), table.thing()
            truth = {"colour": thing.colour, "shape": thing.shape}
            robot = photos.robot(list(truth), [rendered(photos, table, thing, truth, setting)])
            moved = replace(thing, place=elsewhere.place)
            for change, again, light in (
                ("moved", moved, setting),
                ("also turned", replace(moved, turn=elsewhere.turn), setting),
                ("also in another light", replace(moved, turn=elsewhere.turn), None),
            ):
                view = rendered(photos, table, again, truth, light).view
                hits[change].append(bool(found(robot, [view], f"the {thing.colour} {thing.shape}")))
        rows.append({change: np.mean(marks) for change, marks in hits.items()})
    report("found after a single lesson", rows)


def set_patterns(photos, seeds):
    specimens, rows = photos.specimens("set_patterns", photos.features(["trait"]).values()), []
    for seed in seeds:
        sides = ([specimens[p] for p in side] for side in split(list(specimens), seed))
        lesson, test = (
            [replace(s, truth={"trait": s.truth["trait"]}) for s in side] for side in sides
        )
        told = examples(lesson, "trait", 6, Random(seed))
        robot = photos.robot(["trait"], [s for word in told for s in told[word]])
        rows.append({"exactly the right trait": accuracy(robot, test)})
    report("set_patterns", rows)


def rendered_traits(photos, seeds):
    """Three examples each and six plain things. The test has other shapes and other colours."""
    rows = []
    for seed in seeds:
        table, random = Table(seed), Random(seed)
        colours, shapes = random.sample(COLOURS, 6), random.sample(SHAPES, 5)

        def example(trait, colours, shapes, table=table, random=random):
            thing = table.thing(random.choice(colours), random.choice(shapes))
            second = random.choice([p for c, p in SECOND_PAINTS.items() if c != thing.colour])
            thing = replace(thing, gloss=random.uniform(0, 0.1), second_paint=second)
            thing = replace(thing, **{"gloss": 1.5} if trait == "shiny" else {"pattern": trait})
            return rendered(photos, table, thing, {"colour": thing.colour, "trait": trait})

        lesson = [example(t, colours[:3], shapes[:3]) for t in (*TRAITS, "", "") * 3]
        test = [example(t, colours[3:], shapes[3:]) for t in (*TRAITS, "") * 8]
        robot = photos.robot(["colour", "trait"], lesson)
        test = [replace(s, truth={"trait": s.truth["trait"]}) for s in test]
        rows.append({"exactly the right traits": accuracy(robot, test)})
    report("rendered stripes, spots and gloss", rows)


def two_colours(photos, seeds):
    rows = []
    for seed in seeds:
        table, random = Table(seed), Random(seed)

        def painted(*colours, table=table, random=random):
            first, second = (SECOND_PAINTS[colour] for colour in (colours[0], colours[-1]))
            thing = replace(table.thing(), paint=first, second_paint=second, pattern="halved")
            thing = replace(thing, turn=random.uniform(-30, 30))
            return rendered(photos, table, thing, {"colour": " and ".join(colours)})

        names = list(SECOND_PAINTS)
        robot = photos.robot(["colour"], [painted(colour) for colour in names * 3])
        both = accuracy(robot, [painted(*random.sample(names, 2)) for _ in range(30)])
        plain = [len(robot.believe(painted(c).view)["colour"].words) > 1 for c in names * 3]
        rows.append({"both colours": both, "wrong second colour on plain things": np.mean(plain)})
    report("rendered things of two colours", rows)


PARTS = {
    "office": lambda photos, seeds: few_examples(photos, seeds, "office", "webcam"),
    "cartons": lambda photos, seeds: few_examples(photos, seeds, "cartons", "train"),
    "individuals": lambda *given: few_examples(*given, "cartons", "train", "individual"),
    **{
        part.__name__: part
        for part in (
            eth80,
            tidy_tables,
            single_lesson,
            set_patterns,
            rendered_traits,
            two_colours,
        )
    },
}


@click.command(help=__doc__)
@options
@click.option("--seeds", default=5, show_default=True)
@click.option("--parts", default=",".join(PARTS), show_default=True)
def main(seeds, parts, **where):
    photos = Photos(**where)
    for part in parts.split(","):
        PARTS[part](photos, range(100, 100 + seeds))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        main()
