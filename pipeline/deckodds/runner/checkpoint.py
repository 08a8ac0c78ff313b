"""A spread fold's states on the client's disk: a line of JSON, each part as an array, then a checksum."""

import hashlib
import json
import logging
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from deckodds.engines.fold.frontier import Frontier
from deckodds.engines.fold.keys import Field
from deckodds.engines.fold.moves import Position
from deckodds.engines.fold.solve import Fold
from deckodds.engines.fold.step import Stage
from deckodds.runner.identity import work_key
from deckodds.runner.kept import writing_to

_CHECKSUM_BYTES = hashlib.sha1().digest_size


class Checkpoint:
    def __init__(self, folder: Path, fold: Fold) -> None:
        route = fold.route
        self._path = folder / f"{work_key('fold', route.problem.digest, route.by_class, route.lines)}.states"

    def save(self, fold: Fold, parts: int, frontiers: Iterable[Frontier]) -> None:
        stage = fold.stage
        header = {
            "parts": parts,
            "states": fold.states,
            "work": fold.work,
            "found": [[outcome, residues.tolist()] for outcome, residues in fold.found.items()],
            "stage": [
                stage.position,
                sorted(stage.pending),
                [*stage.registers.items()],
                [*stage.rooms.items()],
                stage.words,
            ],
        }
        draft = self._path.with_suffix(f".{uuid.uuid4().hex[:8]}.draft")
        checksum = hashlib.sha1(usedforsecurity=False)
        try:
            with writing_to(draft.parent), draft.open("wb") as file:
                for content in _contents(json.dumps(header), frontiers):
                    checksum.update(content)
                    file.write(content)
                file.write(checksum.digest())
            # Another run of the same fold may have finished, and cleared the drafts away.
            with suppress(FileNotFoundError):
                draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    def restore(self, fold: Fold) -> list[Frontier] | None:
        """Set the fold to where it had got, and give its parts; None if there is no sound checkpoint."""
        try:
            content = self._path.read_bytes()
        except OSError:
            return None
        if hashlib.sha1(memoryview(content)[:-_CHECKSUM_BYTES]).digest() != content[-_CHECKSUM_BYTES:]:
            logging.getLogger("deckodds").info(f"{self._path} is damaged; its work is done again.")
            return None
        at = content.index(b"\n") + 1
        header = json.loads(content[:at])
        position, pending, registers, rooms, words = header["stage"]
        fields = [{name: Field(*field) for name, field in named} for named in (registers, rooms)]
        fold.stage = Stage(Position(*position), frozenset(pending), fields[0], fields[1], words)
        fold.states, fold.work = header["states"], header["work"]
        fold.found = {tuple(outcome): np.array(residues, np.uint64) for outcome, residues in header["found"]}
        frontiers = []
        for _ in range(header["parts"]):
            states, width = np.frombuffer(content, np.int64, 2, at).tolist()
            rows = np.frombuffer(content, np.int64, states * width, at + 16).reshape(states, width)
            frontiers.append(Frontier(rows, words))
            at += 16 + rows.nbytes
        return frontiers

    def remove(self) -> None:
        for path in self._path.parent.glob(f"{self._path.stem}.*"):
            path.unlink(missing_ok=True)


def _contents(header: str, frontiers: Iterable[Frontier]) -> Iterator[bytes | memoryview]:
    yield header.encode() + b"\n"
    for frontier in frontiers:
        yield np.array(frontier.rows.shape, np.int64).tobytes()
        yield frontier.rows.ravel().view(np.uint8).data
