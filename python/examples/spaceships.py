"""Survey 1,000 random Life-like rules for spaceships that come out of small soups."""

import random

import life

SOUPS = [life.random(5, 5, seed=seed) for seed in range(100)]


def random_rule(dice: random.Random) -> str:
    """With B3 and without B0, B1 or B2, so that a soup may settle and a ship may fly."""
    births = "".join(count for count in "45678" if dice.random() < 0.5)
    survivals = "".join(count for count in "012345678" if dice.random() < 0.4)
    return f"B3{births}/S{survivals}"


def spaceships(rule: str) -> set[str]:
    """The speed and the apgcode of each ship that a soup leaves, if it stays small."""
    later = (soup.with_rule(rule)[60] for soup in SOUPS)
    answers = life.identify([few for few in later if 0 < few.population < 25], max_generations=60)
    objects = [entry for answer in answers for entry in answer.census or [answer]]
    return {f"{ship.speed} {ship.apgcode}" for ship in objects if (ship.apgcode or "")[:2] == "xq"}


if __name__ == "__main__":
    dice = random.Random(1)
    rules: set[str] = set()
    while len(rules) < 1000:
        rules.add(random_rule(dice))
    for rule in sorted(rules):
        for ship in sorted(spaceships(rule)):
            print(rule, ship)
