"""What a bot's process is sent at each move: a made-up state, with nothing of the real one."""

import io
import pickle
import sys
from functools import lru_cache
from typing import Any

import cloudpickle

from boardkit.engine import Game, Knobs, State

GAME, KNOBS = 0, 1
_packed_class = lru_cache(maxsize=256)(cloudpickle.dumps)
_unpacked_class = lru_cache(maxsize=256)(cloudpickle.loads)


class _Packer(pickle.Pickler):
    """The other side has the game already. A notebook's classes travel whole."""

    def persistent_id(self, value: Any) -> Any:
        if type(value) is str:  # A pickle tells which equal cards are one object: make them all so.
            return sys.intern(value)
        if isinstance(value, type):
            return _packed_class(value)
        return GAME if isinstance(value, Game) else KNOBS if isinstance(value, Knobs) else None


class _Unpacker(pickle.Unpickler):
    game: Game

    def persistent_load(self, key: Any) -> Any:
        if isinstance(key, bytes):
            return _unpacked_class(key)
        return self.game if key == GAME else self.game.knobs if key == KNOBS else key


def pack(state: State[Any]) -> bytes:
    """A sample for the seat to move. It follows from that seat's view alone."""
    stream = io.BytesIO()
    _Packer(stream).dump(state.sample(state.to_move, 0))
    return stream.getvalue()


def unpack(parcel: bytes, game: Game) -> State[Any]:
    unpacker = _Unpacker(io.BytesIO(parcel))
    unpacker.game = game
    state: State[Any] = unpacker.load()
    return state
