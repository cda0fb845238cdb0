"""How well the n-gram tutor predicts human tutors' acts, on dialogues that it was not trained on.

python benchmarks/tutor_model.py DATA_DIR
"""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from dialogue_manager.tutor.burchak import read_corpus, set_aside
from dialogue_manager.tutor.ngram import ActModel, Move, tutor_moves


def report(name: str, predicted: list[Move], actual: list[Move]) -> None:
    pairs = list(zip(predicted, actual, strict=True))
    whole = sum(guess == move for guess, move in pairs)
    shared = sum(len(set(guess) & set(move)) for guess, move in pairs)
    f1 = 2 * shared / sum(len(guess) + len(move) for guess, move in pairs)
    print(f"{name:32} {whole / len(pairs):10.1%} {f1:8.2f}")


def main(data: Path) -> None:
    development, test = set_aside(read_corpus(data / "burchak"))
    actual = [move for _, move in tutor_moves(test)]
    print(f"{len(actual)} tutor turns in {len(test)} dialogues; trained on {len(development)}")
    print(f"{'':32} {'whole turn':>10} {'act F1':>8}")
    commonest = Counter(move for _, move in tutor_moves(development)).most_common(1)[0][0]
    report("most frequent act", [commonest] * len(actual), actual)
    for name, conditioned in (("recent words", False), ("recent words and conditions", True)):
        model = ActModel.train(development, conditioned)
        chances = [model.predict(history) for history, _ in tutor_moves(test)]
        report(name, [max(moves, key=moves.__getitem__) for moves in chances], actual)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
