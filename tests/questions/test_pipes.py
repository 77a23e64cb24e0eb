"""A list that comes through a pipe, as from a shell's `<(...)`, can be read only once."""

import os
from pathlib import Path

import pytest

import deckodds

LIST = "4 A\n56 B\n"


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="a pipe has no path here")
@pytest.mark.parametrize(
    ("ask", "options"),
    [
        (deckodds.mulligan, {"query": "A"}),
        (deckodds.tune, {"query": "A", "vary": "A=1..4"}),
        (deckodds.report, {"game": "yugioh"}),
    ],
)
def test_a_question_that_reads_its_list_twice_takes_a_pipe(ask, options):
    reader, writer = os.pipe()
    os.write(writer, LIST.encode())
    os.close(writer)
    try:
        piped = ask(deck=Path(f"/dev/fd/{reader}"), **options)
    finally:
        os.close(reader)
    assert piped.to_dict() == ask(deck=LIST, **options).to_dict()
