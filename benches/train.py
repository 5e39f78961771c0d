"""Trains the engine's network on the samples that `tune samples` makes of its own games.

`src/engine/eval/network.rs` draws the network, and `weights.rs` beside it has the file's layout.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from jax.lax import stop_gradient

Parameters = dict[str, Array]

VERSION, HEADER_BYTES, CHANNELS, REGIONS, GAPS = 3, 20, 32, 9, 49
RULED_OUT, PASSED_OVER, MADE = range(3)

# What 1 comes to as an integer, and the largest integer, for each kind of number.
EMBEDDING_ONE, EMBEDDING_MOST, ACTIVATION_MOST = 32, 63, 127
SIGNAL_ONE, SIGNAL_MOST, REGION_MOST = 256, 4095, 724
WEIGHT_ONE, WEIGHT_MOST = 512, 2047

LAYERS = {
    "first": (4 * CHANNELS, CHANNELS),
    "second": (CHANNELS, CHANNELS),
    "own policy": (CHANNELS, CHANNELS),
    "other policy": (CHANNELS, CHANNELS),
    "value": (CHANNELS, 3),
}

BATCH = 256
PEAK_RATE = 0.004
# The shares of the value, the policy and the deviations in the loss.
SHARES = (1, 0.06, 0.03)
# A search that is further than this from the value, as one that finds a win is, counts as this far.
DEVIATION_MOST = 3
# This share of the positions is shown by their patterns alone, as they are when k is not 5.
WINDOW_DROPOUT = 0.08

SQUARE = np.dtype([("features", "u2", 4), ("region", "u1"), ("gaps", "u1", 2), ("choice", "u1")])


class Features(NamedTuple):
    """What `tune samples` says of each feature."""

    exchanged: np.ndarray
    patterns: np.ndarray
    usable: np.ndarray
    is_idle: np.ndarray


class Batch(NamedTuple):
    """The active squares of some positions, one after another, and then squares of no position."""

    position: np.ndarray
    features: np.ndarray
    region: np.ndarray
    gaps: np.ndarray
    choice: np.ndarray
    goals: np.ndarray
    scores: np.ndarray


class Samples:
    def __init__(self, folder: Path) -> None:
        self.features = Features(*np.fromfile(folder / "features", "u2").reshape(-1, 4).T)
        self._squares = np.fromfile(folder / "squares", SQUARE)
        counts, self._goals, self._scores = np.fromfile(folder / "positions", "f4").reshape(-1, 3).T
        self._counts = counts.astype(int)
        self._starts = self._counts.cumsum() - self._counts

    def __len__(self) -> int:
        return len(self._goals)

    def batches(self, chosen: np.ndarray, rng: np.random.Generator) -> Iterator[Batch]:
        """All have one shape, so that they are compiled once. A few lose their last positions."""
        room = int(1.03 * BATCH * self._counts.mean())
        for positions in chosen[: len(chosen) // BATCH * BATCH].reshape(-1, BATCH):
            ends = self._counts[positions].cumsum()
            position = np.repeat(np.arange(BATCH), self._counts[positions])
            position = np.concatenate([position, np.full(room, BATCH)])[:room]
            shifts = np.append(self._starts[positions] + self._counts[positions] - ends, 0)
            squares = self._squares.take(shifts[position] + np.arange(room), mode="clip")
            features = squares["features"].T.astype("i4", order="C")
            coarse = features[:, : ends[rng.binomial(BATCH - 1, WINDOW_DROPOUT)]]
            coarse[:] = self.features.patterns[coarse]
            goals = np.where(ends <= room, self._goals[positions], np.nan)
            rest = (squares[name] for name in ("region", "gaps", "choice"))
            yield Batch(position, features, *rest, goals, self._scores[positions])


def layout(features: int) -> dict[str, tuple[tuple[int, ...], int]]:
    """The parts of `weights.bin` in order, each with its shape and what 1 comes to."""
    parts: dict[str, tuple[tuple[int, ...], int]] = {"rows": ((features, CHANNELS), EMBEDDING_ONE)}
    for name, shape in LAYERS.items():
        parts |= {name: (shape, WEIGHT_ONE), f"{name} bias": (shape[1:], SIGNAL_ONE)}
    return parts | {"gaps": ((2, GAPS), SIGNAL_ONE)}


def initial(features: int, parent: Path | None, rng: np.random.Generator) -> Parameters:
    """Those of the `parent`, which knows games that are no longer kept, or random ones."""
    parameters = {name: np.zeros(shape) for name, (shape, _) in layout(features).items()}
    parameters |= {
        "patterns": np.zeros((256, CHANNELS)),
        "usable": np.zeros((2, features, CHANNELS)),
    }
    if parent:
        weights = np.fromfile(parent, "<i2", offset=HEADER_BYTES)
        for name, (shape, one) in layout(features).items():
            part, weights = np.split(weights, [np.prod(shape)])
            parameters[name] = part.reshape(shape) / one
    else:
        parameters["patterns"] = rng.normal(0, 0.15, (256, CHANNELS))
        parameters |= {
            name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in LAYERS.items()
        }
    return jax.tree.map(jnp.asarray, parameters)


def embedding(parameters: Parameters, features: Features) -> Array:
    """Each row is a sum of rows that it shares with similar features, as most windows are rare."""
    own, other = parameters["usable"]
    shared = own[features.usable] + other[features.usable[features.exchanged]]
    rows = (
        stop_gradient(parameters["rows"]) + parameters["patterns"][features.patterns] + 0.3 * shared
    )
    most = EMBEDDING_MOST / EMBEDDING_ONE
    return jnp.clip(rows, -most, jnp.where(features.is_idle, 0, most)[:, None])


def look_up(table: Array, indices: np.ndarray) -> Array:
    """`table[indices]`, which is several times as fast without its checks."""
    return table.at[indices].get(mode="promise_in_bounds", wrap_negative_indices=False)


def predict(parameters: Parameters, features: Features, batch: Batch) -> tuple[Array, Array]:
    """The value, downside and upside of each position, and the logit of each square."""

    def layer(name: str, signals: Array) -> Array:
        return signals @ parameters[name] + parameters[f"{name} bias"]

    most = SIGNAL_MOST / SIGNAL_ONE
    rows = embedding(parameters, features)
    rows = jnp.concatenate([rows, rows[features.exchanged]], axis=1)
    summed = sum(look_up(rows, each) for each in batch.features)
    is_linear = (summed > 0) & (summed < ACTIVATION_MOST / EMBEDDING_ONE)
    clipped = stop_gradient(summed.clip(0, ACTIVATION_MOST / EMBEDDING_ONE))
    activations = jnp.where(is_linear, summed, clipped)
    places = batch.position * REGIONS + batch.region
    regions = jax.ops.segment_sum(
        activations, places, (BATCH + 1) * REGIONS, mode="promise_in_bounds"
    )
    regions = regions.reshape(BATCH + 1, REGIONS, -1) * (EMBEDDING_ONE / SIGNAL_ONE)
    squared = jnp.minimum(regions, REGION_MOST / SIGNAL_ONE) ** 2
    pooled = jnp.minimum(jnp.concatenate([regions, squared], axis=2).sum(axis=1), most)
    hidden = jnp.clip(layer("first", pooled), 0, most)
    value = layer("value", jnp.clip(layer("second", hidden), 0, most))
    wanted = jnp.concatenate([layer("own policy", hidden), layer("other policy", hidden)], axis=1)
    wanted = look_up(wanted.clip(-most, most), batch.position)
    nearness = sum(parameters["gaps"][ago][batch.gaps[:, ago]] for ago in range(2))
    return value[:BATCH].T, (activations * wanted).sum(axis=1) + nearness


def losses(parameters: Parameters, features: Features, batch: Batch) -> Array:
    """The value's Kullback-Leibler divergence, the policy's cross-entropy, and the squared error
    of the deviations.
    """
    (value, downside, upside), logits = predict(parameters, features, batch)
    miss = (batch.scores - stop_gradient(value)).clip(-DEVIATION_MOST, DEVIATION_MOST)
    error = (downside - jax.nn.relu(-miss)) ** 2 + (upside - jax.nn.relu(miss)) ** 2
    is_whole, goals = ~jnp.isnan(batch.goals), jnp.nan_to_num(batch.goals)
    entropy = jax.scipy.special.entr(goals) + jax.scipy.special.entr(1 - goals)
    divergence = optax.sigmoid_binary_cross_entropy(value, goals) - entropy
    is_made = batch.choice == MADE
    odds = jnp.where(batch.choice == RULED_OUT, 0, jnp.exp(jnp.minimum(logits, 60)))
    columns = jnp.stack([odds, logits * is_made, is_made], axis=1)
    all_odds, made, has_move = jax.ops.segment_sum(columns, batch.position, BATCH).T
    surprise = jnp.log(all_odds + 1e-20) - made
    counted = jnp.stack([is_whole, is_whole & (has_move > 0), is_whole])
    return jnp.stack([divergence, surprise, error]).mean(axis=1, where=counted)


def train(samples: Samples, parent: Path | None, epochs: int, seed: int) -> Parameters:
    rng, features = np.random.default_rng(seed), samples.features
    held_out, rest = np.split(np.arange(len(samples)), [160 * BATCH])
    steps = epochs * (len(rest) // BATCH)
    schedule = optax.warmup_cosine_decay_schedule(0, PEAK_RATE, steps // 50, steps, 5e-5)
    optimiser = optax.adamw(schedule, b2=0.99, weight_decay=0.02)

    @jax.jit
    def step(
        parameters: Parameters, state: optax.OptState, batch: Batch
    ) -> tuple[Parameters, optax.OptState]:
        shares = jnp.array(SHARES)
        gradient = jax.grad(lambda each: shares @ losses(each, features, batch))(parameters)
        updates, state = optimiser.update(gradient, state, parameters)
        moved, most = optax.apply_updates(parameters, updates), WEIGHT_MOST / WEIGHT_ONE
        return moved | {name: moved[name].clip(-most, most) for name in LAYERS}, state

    measure = jax.jit(lambda parameters, batch: losses(parameters, features, batch))
    parameters = initial(len(features.patterns), parent, rng)
    state = optimiser.init(parameters)
    for epoch in range(epochs):
        for batch in samples.batches(rng.permutation(rest), rng):
            parameters, state = step(parameters, state, batch)
        batches = samples.batches(rng.permutation(held_out), rng)
        means = np.mean([measure(parameters, batch) for batch in batches], axis=0)
        report = "epoch {}, held out: value {:.4f}, policy {:.3f}, deviations {:.3f}"
        print(report.format(epoch + 1, *means), flush=True)
    return parameters


def quantised(parameters: Parameters, features: Features) -> bytes:
    """The contents of `weights.bin`."""
    whole = parameters | {"rows": embedding(parameters, features)}
    parts = [one * whole[name] for name, (_, one) in layout(len(features.patterns)).items()]
    weights = np.concatenate([np.ravel(part) for part in parts]).round().astype("<i2")
    header = np.array([VERSION, CHANNELS, len(features.patterns), len(weights)], "<u4")
    return b"TTTW" + header.tobytes() + weights.tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("--parent", type=Path, help="the weights to start from, if not from none")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    samples = Samples(options.samples)
    print(f"{len(samples):,} positions", flush=True)
    parameters = train(samples, options.parent, options.epochs, options.seed)
    options.weights.write_bytes(quantised(parameters, samples.features))


if __name__ == "__main__":
    main()
