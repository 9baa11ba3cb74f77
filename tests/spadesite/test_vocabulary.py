"""The site speaks American Spades. "Trick" is a reader's preference, which games/live/words.py serves."""

import ast
import re
from pathlib import Path

import pytest
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
BANNED = re.compile(
    r"\b(tricks?|fixtures?|\w*(colour|favour|neighbour|behaviour)\w*|(organ|recogn|custom|summar)is(e|ing|ation)\w*"
    r"|centred?|grey\w*|cancell(ed|ing)|labelled|towards|practis\w+|(de|of)fence|anticlockwise|a draw|rankings)\b",
    re.IGNORECASE,
)
NOT_PROSE = re.compile(r"%\(\w+\)|\{\w+\}|<[^>]*>")
QUOTED = r"""u?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""


def python_messages(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and re.fullmatch(r"_|n?p?gettext\w*", getattr(call.func, "id", "")):
            yield from (str(argument.value) for argument in call.args if isinstance(argument, ast.Constant))


def template_messages(source):
    for call in re.finditer(rf"(?:gettext|\b_)\((?:{QUOTED}(?:, )?)+", templatize(source)):
        yield from re.findall(QUOTED, call[0])


@pytest.mark.parametrize(
    ("patterns", "messages_in"),
    [
        (["games/**/*.py", "leagues/**/*.py", "spadesite/**/*.py"], python_messages),
        (["templates/**/*.html", "templates/**/*.txt"], template_messages),
    ],
)
def test_no_message_has_a_british_word(patterns, messages_in):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    messages = [(str(path.relative_to(ROOT)), text) for path in paths for text in messages_in(path.read_text())]
    assert len(messages) > 500, "the messages were not found"
    assert [(path, text) for path, text in messages if BANNED.search(NOT_PROSE.sub("", text))] == []
