"""Trains briefly through each adapter, with a library's own deep-learning algorithm.

It shows that they run, and makes no strong player. It needs both extras, and `pip install torch torchrl dm-tree`.
"""

import math
from argparse import ArgumentParser

import torch
from open_spiel.python import rl_environment
from open_spiel.python.pytorch.nfsp import NFSP
from tensordict import TensorDict
from tensordict.nn import TensorDictModule
from torchrl.envs import PettingZooWrapper
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor
from torchrl.objectives import ClipPPOLoss

import niwashi.clients.research.openspiel  # noqa: F401
from niwashi.clients.cli.arguments import integer
from niwashi.clients.research.pettingzoo import env
from niwashi.engine.registry import GAME_NAMES

HIDDEN = 16


def self_play_with_nfsp(game: str, games: int) -> list[float]:
    """Each player's last losses. NFSP reads the information state tensor."""
    table = rl_environment.Environment(f"niwashi_{game}")
    sizes = table.observation_spec()["info_state"][0], table.action_spec()["num_actions"]
    settings = {"batch_size": 8, "min_buffer_size_to_learn": 8, "learn_every": 8, "replay_buffer_capacity": 200}
    agents = [NFSP(player, *sizes, [HIDDEN], 200, anticipatory_param=0.9, **settings) for player in range(2)]
    for _ in range(games):
        step = table.reset()
        while not step.last():
            step = table.step([agents[step.observations["current_player"]].step(step).action])
        for agent in agents:
            agent.step(step)
    return [float(loss) for agent in agents for loss in agent.loss if loss is not None]


def self_play_with_ppo(game: str, games: int) -> list[float]:
    """The loss after each game. One policy plays both seats from its observation, and its critic reads `state()`."""
    table = PettingZooWrapper(env(game), return_state=True, use_mask=True, categorical_actions=True, done_on_any=True)
    agents, step = table.possible_agents, table.reset()
    actions, seen = table.action_space(agents[0]).n, table.observation_space(agents[0])["observation"].shape[0]
    actor = ProbabilisticActor(
        TensorDictModule(MLP(seen, int(actions), num_cells=[HIDDEN]), ["observation"], ["logits"]),
        in_keys=["logits", "mask"],
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = TensorDictModule(MLP(len(step["state"]) + 1, 1, num_cells=[HIDDEN]), ["state", "seat"], ["state_value"])
    objective = ClipPPOLoss(actor, critic)
    optimizer, losses = torch.optim.Adam(objective.parameters()), []
    for _ in range(games):
        step, decisions = table.reset(), []
        while not step["done"].any():
            seat = agents.index(mover := table.agent_selection)
            inputs = {"observation": step[mover, "observation", "observation"], "mask": step[mover, "action_mask"]}
            inputs |= {"state": step["state"][None], "seat": torch.tensor([[float(seat)]])}
            with torch.no_grad():
                decisions.append(critic(actor(TensorDict(inputs, [1]))))
            step[mover, "action"] = decisions[-1]["action"]
            step = table.step(step)["next"]
        batch = torch.cat(decisions)
        batch["value_target"] = torch.cat([step[agents[int(seat)], "reward"] for seat in batch["seat"]])
        batch["advantage"] = batch["value_target"] - batch["state_value"]
        parts = objective(batch)
        (loss := parts["loss_objective"] + parts["loss_critic"] + parts["loss_entropy"]).backward()
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
    return losses


def main() -> None:
    parser = ArgumentParser("python -m bench.scripts.learning", description=__doc__)
    parser.add_argument("--game", choices=GAME_NAMES, action="append", help="repeatable; by default all")
    parser.add_argument("--games", type=integer(2), default=4)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    for game in arguments.game or GAME_NAMES:
        for train in (self_play_with_nfsp, self_play_with_ppo):
            losses = train(game, arguments.games)
            if not losses or not all(map(math.isfinite, losses)):
                raise SystemExit(f"{train.__name__} has no finite loss at {game}")
            print(f"{game}, {train.__name__}: losses {' '.join(f'{loss:.3g}' for loss in losses)}", flush=True)


if __name__ == "__main__":
    main()
