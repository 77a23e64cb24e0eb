"""Messages keep their options as values, so that each door can word them."""

import ast
import copy
import inspect
import re
from pathlib import Path

import deckodds
from deckodds.model.messages import (
    COMMAND,
    CommandOnly,
    Hint,
    Message,
    OptionName,
    OptionValue,
    substituted,
    with_hint,
)
from deckodds.questions.catalogue import QUESTIONS
from deckodds.web.pages.page_words import PAGE, in_page_words

SOURCE = Path(deckodds.__file__).parent
CALLS = [
    node
    for file in SOURCE.rglob("*.py")
    for node in ast.walk(ast.parse(file.read_text("utf-8")))
    if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
]


def first_arguments(*names):
    return [call for call in CALLS if getattr(call.func, "id", "") in names]


def test_each_door_has_its_own_names():
    example = CommandOnly(', as in {group} "a=[A]"')
    message = Message("{turn} is {:,}{}. {}.", 1000, example, OptionValue("size", 61))
    assert message == '--turn is 1,000, as in --group "a=[A]". Add --size 61.'
    assert in_page_words(message) == "“By turn” is 1,000. Set “Cards in deck” to 61."


def test_what_a_user_typed_is_never_reworded():
    typed = "--turn {size} `deckodds chance`"
    message = copy.deepcopy(typed + Message(" and {} in {seed}", typed) * True)
    assert in_page_words(message) == f"{typed} and {typed} in “Seed”"


def test_a_question_passes_on_anothers_message_in_its_own_terms():
    message = with_hint(Message("{}\n{}", Message("{compare} fails."), "  ^"), " Mend it.")
    assert substituted(message, {OptionName("compare"): OptionName("vary")}) == (
        "--vary fails. Mend it.\n  ^"
    )


def test_every_template_names_real_options_and_questions_and_has_its_values():
    options = {name for ask in QUESTIONS for name in inspect.signature(ask).parameters}
    known = options | {"json"} | {f"deckodds {ask.__name__}" for ask in QUESTIONS}
    calls = first_arguments("Message", "CommandOnly")
    assert len(calls) > 100
    for call in calls:
        names = re.findall(r"\{([^{}:]*)[^{}]*\}", call.args[0].value)
        assert set(filter(None, names)) <= known, call.args[0].value
        assert names.count("") == len(call.args) - 1, call.args[0].value


def test_every_hint_is_worded_by_the_command_and_the_pages():
    used = {call.args[0].value for call in first_arguments(Hint.__name__)}
    assert used == COMMAND.hints.keys() == PAGE.hints.keys()
