"""Proximal policy optimisation for discrete and multi-discrete actions. It needs PyTorch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

Array = NDArray[Any]

DISCOUNT, SMOOTHING = 0.99, 0.95
CLIP, ENTROPY_BONUS = 0.2, 0.01
MINIBATCH = 1024


class Magnify(nn.Module):
    """Each number at two scales, since aiming depends on small differences near zero."""

    def forward(self, seen: Any) -> Any:
        return torch.cat([2 * seen, torch.tanh(30 * seen)], -1)


def network(inputs: int, width: int, outputs: int, gain: float) -> Any:
    layers = [nn.Linear(2 * inputs, width), nn.Linear(width, width), nn.Linear(width, outputs)]
    for layer, its_gain in zip(layers, (2**0.5, 2**0.5, gain), strict=True):
        nn.init.orthogonal_(layer.weight, its_gain)
        nn.init.zeros_(layer.bias)
    return nn.Sequential(Magnify(), layers[0], nn.Tanh(), layers[1], nn.Tanh(), layers[2])


class Learner:
    """Call `act` and `remember` for each step of some lanes, and now and then `learn`."""

    def __init__(self, observation_size: int, choices: Sequence[int], width: int = 64) -> None:
        self.choices = list(choices)
        self.actor = network(observation_size, width, sum(choices), 0.01)
        self.critic = network(observation_size, width, 1, 1)
        self.weights = [*self.actor.parameters(), *self.critic.parameters()]
        self.optimiser = torch.optim.Adam(self.weights, eps=1e-5)
        self.memory: list[tuple[Array, ...]] = []

    def _odds(self, seen: Any) -> list[Any]:
        """The log-probabilities for each part of an action."""
        return [part.log_softmax(-1) for part in self.actor(seen).split(self.choices, -1)]

    def _value(self, seen: Any) -> Any:
        return self.critic(seen)[..., 0]

    def _judge(self, seen: Any, actions: Any) -> tuple[Any, Any]:
        """The log-probability of the actions, and the policy's entropy."""
        odds = self._odds(seen)
        chosen = sum(part.gather(-1, actions[..., [i]])[..., 0] for i, part in enumerate(odds))
        return chosen, -sum((part * part.exp()).sum(-1) for part in odds)

    def act(self, seen: Array) -> Array:
        """Draws an action for each observation."""
        with torch.no_grad():
            odds = self._odds(torch.tensor(seen))
            drawn = [(part - torch.rand_like(part).log().neg().log()).argmax(-1) for part in odds]
        return np.stack(drawn, axis=-1)

    def remember(self, *step: Array) -> None:
        """Takes observations, actions, rewards, what was seen next, terminated and truncated."""
        self.memory.append(step)

    def imitate(self, seen: Array, taught: Array, rate: float) -> None:
        """Makes a teacher's actions likelier."""
        self.optimiser.param_groups[0]["lr"] = rate
        for rows in torch.randperm(len(seen)).split(MINIBATCH // 4):
            odds, _ = self._judge(torch.from_numpy(seen)[rows], torch.from_numpy(taught)[rows])
            self._lower(-odds.mean())

    def learn(self, rate: float, epochs: int = 4) -> None:
        """Improves the policy by what it remembers, and then forgets that."""
        columns = [torch.tensor(np.stack(column)) for column in zip(*self.memory, strict=True)]
        seen, actions, rewards, after, terminated, truncated = columns
        self.memory.clear()
        with torch.no_grad():
            values, (old_odds, _) = self._value(seen), self._judge(seen, actions)
            gains = rewards.float() + DISCOUNT * self._value(after) * ~terminated - values
        for t in reversed(range(len(gains) - 1)):
            gains[t] += DISCOUNT * SMOOTHING * gains[t + 1] * ~(terminated[t] | truncated[t])
        scaled = (gains - gains.mean()) / (gains.std() + 1e-8)
        table = [each.flatten(0, 1) for each in (seen, actions, old_odds, scaled, gains + values)]
        self.optimiser.param_groups[0]["lr"] = rate
        for _ in range(epochs):
            for rows in torch.randperm(len(table[0])).split(MINIBATCH):
                self._descend(*(column[rows] for column in table))

    def _descend(self, seen: Any, actions: Any, old_odds: Any, gains: Any, returns: Any) -> None:
        odds, entropy = self._judge(seen, actions)
        ratio = (odds - old_odds).exp()
        gain = torch.min(ratio * gains, ratio.clamp(1 - CLIP, 1 + CLIP) * gains)
        error = (self._value(seen) - returns) ** 2
        self._lower((0.5 * error - gain - ENTROPY_BONUS * entropy).mean())

    def _lower(self, loss: Any) -> None:
        self.optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.weights, 0.5)
        self.optimiser.step()
