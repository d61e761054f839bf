"""Rectangles of pixels."""

from typing import NamedTuple


class Rect(NamedTuple):
    """Pixels from the lower left."""

    x: int
    y: int
    width: int
    height: int

    @property
    def empty(self) -> bool:
        """Whether it holds no pixel."""
        return not (self.width and self.height)

    def __and__(self, other: Rect) -> Rect:
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, top = min(self.x + self.width, other.x + other.width), min(self.y + self.height, other.y + other.height)
        return Rect(x, y, max(right - x, 0), max(top - y, 0))

    def moved(self, x: int, y: int) -> Rect:
        """The same size, elsewhere."""
        return Rect(self.x + x, self.y + y, self.width, self.height)

    def holding(self, other: Rect) -> Rect:
        """As wide and as high as the larger of the two."""
        if other.width <= self.width and other.height <= self.height:
            return self
        return Rect(self.x, self.y, max(self.width, other.width), max(self.height, other.height))

    def scaled(self, factor: int) -> Rect:
        """The same area in a target `factor` times finer."""
        return Rect(self.x * factor, self.y * factor, self.width * factor, self.height * factor)

    def reduced(self, divisor: int) -> Rect:
        """The texels that cover it in a target `divisor` times coarser."""
        left, bottom, width, height = self
        x, y = left // divisor, bottom // divisor
        return Rect(x, y, -(-(left + width) // divisor) - x, -(-(bottom + height) // divisor) - y)
