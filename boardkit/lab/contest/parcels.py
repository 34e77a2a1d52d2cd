"""What a bot's process is sent at each move: a made-up state, with nothing of the real one."""

import io
import pickle
from functools import lru_cache
from typing import Any

import cloudpickle

from boardkit.engine import Game, Knobs, State

_packed_class = lru_cache(maxsize=256)(cloudpickle.dumps)
_unpacked_class = lru_cache(maxsize=256)(cloudpickle.loads)


class _Packer(pickle.Pickler):
    """The other side has the game already. A notebook's classes travel whole."""

    def persistent_id(self, value: Any) -> Any:
        if isinstance(value, type):
            return bytearray(_packed_class(value))
        return "game" if isinstance(value, Game) else "knobs" if isinstance(value, Knobs) else None


class _Unpacker(pickle.Unpickler):
    game: Game

    def persistent_load(self, key: Any) -> Any:
        if isinstance(key, bytearray):
            return _unpacked_class(bytes(key))
        return self.game if key == "game" else self.game.knobs


def pack(state: State[Any]) -> bytes:
    """A sample for the seat to move. The bytes follow from that seat's view alone."""
    stream = io.BytesIO()
    packer = _Packer(stream, protocol=5)
    packer.fast = True  # Otherwise it would tell which equal cards are one object.
    packer.dump(state.sample(state.to_move, 0))
    return stream.getvalue()


def unpack(parcel: bytes, game: Game) -> State[Any]:
    unpacker = _Unpacker(io.BytesIO(parcel))
    unpacker.game = game
    state: State[Any] = unpacker.load()
    return state
