from dataclasses import replace

import pytest

from deckodds.questions.played import effort


@pytest.fixture
def practise_for(monkeypatch):
    """Sets fields of the usual effort, such as `most_work`, for every question."""
    return lambda **work: monkeypatch.setattr(effort, "USUAL", replace(effort.USUAL, **work))


@pytest.fixture
def brief_practice(practise_for):
    """For tests that do not depend on good play."""
    practise_for(most_work=20_000, tempo_work=50_000)
