"""Games as datasets."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from fpssim._core import batch_seeds
from fpssim._jobs import in_jobs, play_to_the_end
from fpssim._seeds import fold_seed
from fpssim.batch import Batch
from fpssim.errors import InputError
from fpssim.replay import Replay
from fpssim.scenario import Scenario


def fresh_games(scenario: Scenario, games: int, seed: int) -> Iterator[Replay]:
    """Everybody follows their script, policy or brain. A replay lasts until the next is taken."""
    for seeds in in_jobs(batch_seeds(fold_seed(seed), games).tolist()):
        with tempfile.TemporaryDirectory() as folder:
            yield from map(Replay.load, _record(scenario, seeds, Path(folder)))


def _record(scenario: Scenario, seeds: Sequence[int], folder: Path) -> list[Path]:
    batch = Batch(scenario, len(seeds), seeds, events=False)
    paths = [folder / f"{index}.fpsr" for index in range(len(seeds))]
    for index, path in enumerate(paths):
        batch.record(index, path)
    for _ in play_to_the_end(batch):
        pass
    batch.close()
    return paths


@contextlib.contextmanager
def new_folder(path: str) -> Iterator[Path]:
    """A folder to fill, which takes that name only if all goes well."""
    target = Path(path).resolve()
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InputError(f"{path}: it exists and is not an empty folder; choose another to write")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".fpssim-", dir=target.parent) as parent:
        draft = Path(parent, target.name)
        draft.mkdir()
        yield draft
        # Windows does not rename a folder over an empty one.
        with contextlib.suppress(FileNotFoundError):
            target.rmdir()
        os.replace(draft, target)
