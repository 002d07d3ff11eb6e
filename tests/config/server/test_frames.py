import pytest
from websockets.frames import Frame, Opcode

from config.server.web.frames import short_text


def frame(data, opcode=Opcode.TEXT, *, fin=True, mask=True):
    return Frame(opcode, data, fin).serialize(mask=mask)


def test_short_text_of_every_length_is_read():
    texts = [bytes(range(length)) for length in range(1, 126)]
    assert [short_text(frame(text)) for text in texts] == texts


@pytest.mark.parametrize(
    "data",
    [
        b"",
        frame(b"a" * 126),
        frame("¡Olé!".encode()),
        frame(b"binary", Opcode.BINARY),
        frame(b"a first part", fin=False),
        frame(b"with no mask", mask=False),
        frame(b"cut short")[:-1],
        frame(b"one") + frame(b"two"),
    ],
    ids=range(8),
)
def test_anything_else_is_left_to_the_library(data):
    assert short_text(data) is None
