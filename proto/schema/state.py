"""Members of the simulation's own structs, declared once.

`actor = Struct("actor")` and then `actor.real("stamina", ...)` among a saved message's fields give
that message its field, and the C macro `ACTOR_STATE` its member. The member is then saved,
restored, forked and hashed, by generated/state.h. In a file from before it was declared it is zero,
or its `default`. So it is in a struct that is made from `ACTOR_INITIAL`, as a bullet's extras are.
"""

from dataclasses import dataclass
from typing import Optional

from .common import MAX_LABEL
from .model import ANGLES, BOOL, INT, QUAT, REAL, TEXT, VEC3, Enum, Field, Message, Type

# Far beyond what play can reach, and small enough that no arithmetic on them overflows.
MOST_NS = 4.2e18
MOST_REAL = 1e18
MOST_COUNT = 2**62


@dataclass(frozen=True, eq=False)
class Member(Field):
    """A field of a saved message that is also a member of a C struct."""

    struct: str = ""
    c_type: str = ""  # If not the field's own.
    may_be_never: bool = False  # A time whose TIMER_NEVER is saved as absent.


@dataclass(frozen=True)
class Struct:
    """Makes the members of the C struct of this name."""

    name: str

    def _member(self, name: str, kind: Type, help: str, low: Optional[float] = None,
                high: Optional[float] = None, default: object = None, c_type: str = "") -> Member:
        return Member(name, kind, help, default, low=low, high=high, required=default is None,
                      struct=self.name, c_type=c_type)

    def flag(self, name: str, help: str) -> Member:
        return self._member(name, BOOL, help)

    def whole(self, name: str, help: str, low: float = 0, high: float = MOST_COUNT,
              default: Optional[int] = None, c_type: str = "") -> Member:
        return self._member(name, INT, help, low, high, default, c_type)

    def count(self, name: str, help: str) -> Member:
        """A whole number that takes only 32 bits in its struct."""
        return self.whole(name, help, high=2**32 - 1, c_type="uint32_t")

    def bits(self, name: str, help: str) -> Member:
        return self._member(name, INT, help, c_type="uint64_t")

    def time(self, name: str, help: str) -> Member:
        return self._member(name, INT, help, -MOST_NS, MOST_NS)

    def due(self, name: str, help: str) -> Member:
        """A time that may be TIMER_NEVER."""
        return Member(name, INT, help, low=-MOST_NS, high=MOST_NS, struct=self.name,
                      may_be_never=True)

    def real(self, name: str, help: str, low: float = 0, high: float = MOST_REAL,
             default: Optional[float] = None) -> Member:
        return self._member(name, REAL, help, low, high, default)

    def vector(self, name: str, help: str, most: float = MOST_REAL) -> Member:
        return self._member(name, VEC3, help, -most, most)

    def angles(self, name: str, help: str) -> Member:
        return self._member(name, ANGLES, help, -MOST_REAL, MOST_REAL)

    def rotation(self, name: str, help: str) -> Member:
        return self._member(name, QUAT, help, -2, 2, (0, 0, 0, 1))

    def choice(self, name: str, of: Enum, help: str) -> Member:
        return self._member(name, of, help)

    def text(self, name: str, help: str) -> Member:
        """A text that lasts as long as the world, or NULL."""
        return Member(name, TEXT, help, high=MAX_LABEL, struct=self.name)

    def part(self, name: str, of: Message, help: str) -> Member:
        """A struct that is made of nothing but the members in `of`."""
        return self._member(name, of, help)
