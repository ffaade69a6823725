"""What a notebook shows."""

import base64


class Animation:
    """A GIF that plays in a notebook. It is part of the page, and so needs no network."""

    def __init__(self, gif: bytes) -> None:
        self.gif = gif

    def __repr__(self) -> str:
        return f"<life.Animation: a GIF of {len(self.gif)} bytes>"

    def _repr_html_(self) -> str:
        data = base64.b64encode(self.gif).decode()
        return f'<img alt="an animated pattern" src="data:image/gif;base64,{data}">'
