"""Learns to play as `learned` does, by DAgger in PyTorch, and scores it. Needs `pip install torch`.

The pupil makes the moves, and the teacher says what it would have done. So the pupil is taught in
the positions that its own mistakes lead to.
"""

import argparse

import torch
from self_play import Player

import boneyard_dominoes as bd

GAMES = 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="block")
    parser.add_argument("--updates", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    torch.manual_seed(options.seed)
    env, teacher = bd.Env(options.rules, GAMES, options.seed, threads=1), bd.Player("learned")
    pupil, step = Player(env.rules), env.reset()
    optimiser = torch.optim.Adam(pupil.parameters(), lr=5e-3, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.02, options.updates)
    for _ in range(options.updates):
        log_chances, _ = pupil(*map(torch.from_numpy, step[:2]))
        loss = torch.nn.functional.nll_loss(log_chances, torch.from_numpy(teacher.actions(env)))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        step = env.step(log_chances.argmax(1).numpy())

    rivals = ["heaviest-first", "blocker", "weighted-1", "learned-1"]
    policy = bd.Policy("pupil", pupil.best)
    print(bd.tournament([policy, *rivals], rules=env.rules, gauntlet=True, seed=1))


if __name__ == "__main__":
    main()
