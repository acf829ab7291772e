"""What each choice does by itself, from a regression over all runs. One run is too noisy to show it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy
from numpy.typing import NDArray

from cephrack.tune.space import FOUND, Choices
from cephrack.tune.study import Study

# In logarithms of the rate: how large an effect is expected to be, and a run's noise until it is known.
_PRIOR = 0.2
_NOISE = 0.08
_STANDS_OUT = 2.0
_WORTHWHILE = 0.02


@dataclass(frozen=True)
class Effects:
    columns: list[tuple[str, str]]
    means: NDArray[numpy.float64]
    covariance: NDArray[numpy.float64]

    @property
    def errors(self) -> NDArray[numpy.float64]:
        return numpy.sqrt(numpy.diag(self.covariance))

    def _best(self, values: NDArray[numpy.float64]) -> Choices:
        ranked = sorted(zip(values.tolist(), self.columns, strict=True))
        return {lever: label if value > 0 else FOUND for value, (lever, label) in ranked}

    def proven(self, trusted: Collection[tuple[str, str]] = ()) -> Choices:
        """For each lever the best of the choices that stand out, or that are trusted and seem better at all."""
        stands_out = (self.means > _STANDS_OUT * self.errors) & (self.means > _WORTHWHILE)
        stands_out |= numpy.array([column in trusted for column in self.columns])
        return self._best(numpy.where(stands_out, self.means, 0))

    def promising(self, seed: int) -> Choices:
        """The best choices in one world that the runs so far make likely."""
        # The default method's factors are not unique, so a seed would draw another world on another CPU.
        draw = numpy.random.default_rng(seed).multivariate_normal(self.means, self.covariance, method="cholesky")
        return self._best(draw)


def estimate(study: Study) -> Effects:
    columns = [(name, label) for name, lever in study.levers.items() for label in lever.choices if label != FOUND]
    runs = [(trial.choices, score) for trial in study.trials for score in study.scores(trial)]
    design = numpy.array([[1.0, *(choices.get(name) == label for name, label in columns)] for choices, _ in runs])
    design = design.reshape(len(runs), len(columns) + 1)
    scores, noise = numpy.array([score for _, score in runs]), _NOISE**2
    prior = numpy.diag([1e-6, *[_PRIOR**-2] * len(columns)])
    for _ in range(3):
        covariance = numpy.linalg.inv(design.T @ design / noise + prior)
        means = covariance @ design.T @ scores / noise
        fitted = float(numpy.trace(design @ covariance @ design.T)) / noise
        residue = float(numpy.sum((scores - design @ means) ** 2))
        noise = (residue + 2 * _NOISE**2) / (len(runs) - fitted + 2)
    return Effects(columns, means[1:], (covariance[1:, 1:] + covariance[1:, 1:].T) / 2)


def winner(study: Study) -> Choices:
    """A large fault hides the small ones, so those are judged again in the trials that mended it.

    Returning to Ceph's default needs no proof: several such steps, each lost in the noise, can add up.
    """
    large = {name: label for name, label in estimate(study).proven().items() if label != FOUND}
    mended = [trial for trial in study.trials if all(trial.choices[name] != FOUND for name in large)]
    defaults = [(name, lever.default) for name, lever in study.levers.items()]
    return estimate(study.model_copy(update={"trials": mended or study.trials})).proven(defaults) | large
