"""The book's two combat experiments through `ashlib`, then match-3 move by move.

It needs pandas and matplotlib:  python examples/experiments.py [PICTURE.png]
"""

import itertools
import sys

import ashdeck
import matplotlib.pyplot as plt
import pandas as pd
from ashdeck import ashlib


def order_of_play() -> None:
    """Experiment A: three cards in every order, with energy for only two."""
    spec = ashlib.load_spec()
    spec["params"]["handSize"] = 3
    for order in itertools.permutations(["heavy", "strike", "guard"]):
        spec["params"]["openingHand"] = list(order)
        ops: list[str] = []
        for card in order:
            # A card that is too dear stays in the hand, so each slot is looked up afresh.
            ops.append(f"p{ashlib.run_spec(spec, ops)['hand'].index(card)}")
        end = ashlib.run_spec(spec, ops)
        print(f"{' '.join(order)}: damage {end['dealt']}, block {end['block']}, energy {end['energy']}")


def who_goes_first() -> None:
    """Experiment B: five turns of one script, with and without an enemy turn in front."""
    spec = ashlib.load_spec()
    seeds = range(spec["seed"], spec["seed"] + 16)
    for attack, slot in itertools.product([6, 14], [0, 1, 3]):
        spec["params"]["enemyAttack"] = attack
        script = ([f"p{slot}"] * 4 + ["e"]) * 5
        sides = [[ashlib.run_spec({**spec, "seed": seed}, ops) for seed in seeds] for ops in (script, ["e", *script])]
        wins = [1000 * sum(end["won"] for end in ends) // len(ends) for ends in sides]
        health = [sum(end["playerHp"] for end in ends) // len(ends) for ends in sides]
        print(f"attack {attack}, slot{slot}: wins {wins}, hit points {health}")


def move_by_move(picture: str) -> None:
    """The tiles that each move clears, for three numbers of colours."""
    moves = pd.DataFrame(ashdeck.steps("match3", games=1000, vary={"rules.types": [5, 6, 7]}))
    means = moves.pivot_table(index="step", columns="rules.types", values="cleared")
    print(means.head().round(2))
    means.plot(xlabel="Move", ylabel="Tiles cleared", title="Match-3, by the number of colours")
    plt.savefig(picture)


if __name__ == "__main__":
    order_of_play()
    who_goes_first()
    move_by_move(sys.argv[1] if len(sys.argv) > 1 else "moves.png")
