"""Make a training set of 100,000 boards and their successors: python training_set.py FILE.npz"""

import sys

import numpy as np

import life

if __name__ == "__main__":
    dice = np.random.default_rng(1)
    densities = dice.integers(25, 200, size=(100_000, 1, 1), dtype=np.uint8)
    noise = dice.integers(256, size=(100_000, 32, 32), dtype=np.uint8) < densities
    # A few generations turn noise into what Life looks like.
    boards = life.step(noise, generations=5)
    np.savez(sys.argv[1], boards=np.packbits(boards, -1), next=np.packbits(life.step(boards), -1))
