from itertools import cycle, islice

from dialogue_manager.tutor.simulated import SimulatedTutor
from show_and_tell_app.datasets.labels import read_labels, split
from support.app import JsonTeaching, cli, json_lines


def test_set_cards_through_json(data, tmp_path):
    lesson, test = split(read_labels(data / "set_cards" / "labels.csv"), seed=1)
    tutor, memory = SimulatedTutor(), tmp_path / "robot.db"
    with JsonTeaching(memory) as robot:
        for photo in islice(cycle(lesson), 300):
            tutor.show(photo.truth)
            reply = robot.send(show=photo.file)
            while sentence := tutor.reply(reply["text"]):
                reply = robot.send(say=sentence)

    lines = json_lines(cli("describe", "--json", "--memory", memory, *(p.file for p in test)))
    marks = [
        bool(line["objects"]) and (line["objects"][0][name] or {}).get("word") == word
        for photo, line in zip(test, lines, strict=True)
        for name, word in photo.truth.items()
    ]
    assert sum(marks) / len(marks) >= 0.99
    assert tutor.cost <= 50
