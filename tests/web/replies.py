"""What the page tests read in a reply, and formulas that owe nothing to the engine."""

import html
import re
import shlex
from contextlib import chdir
from math import comb
from urllib.parse import parse_qsl, urlsplit

from typer.testing import CliRunner

from deckodds.cli.app import app

DECK = (
    "eNpFyDEOwjAMRuE9p4g6_wOq4ARlgAWQWg5gGitESu0odu9PN7b3vUl3cTxoY8y8elHBQtnCGc_mwErivbSDL5XE_X9GDO9"
    "Km2ZE_3KcmIwrm8XbLpn7AITLCXerJOnoEddijSvmkvij1BPCDyePKLE"
)
"""4 Opt and 4 Ponder, both #cantrip, 2 Ulamog, 50 Island, and a sideboard."""


def none_of(copies, size, seen):
    return comb(size - copies, seen) / comb(size, seen)


def some(copies, size, seen):
    return 1 - none_of(copies, size, seen)


def texts(pattern, reply):
    """In a reply, or in a part of one that was found before."""
    found = re.findall(pattern, getattr(reply, "text", reply), re.S)
    return [
        html.unescape(each) if isinstance(each, str) else tuple(map(html.unescape, each))
        for each in found
    ]


def figure(reply):
    return "".join(texts(r'id="figure">(.*?)<', reply))


def mistakes(reply):
    found = re.findall(r'class="mistake" id="(\w+)-mistake">(.*?)<', reply.text)
    return {name: html.unescape(words) for name, words in found}


def commands_of(reply):
    return [shlex.split(each)[1:] for each in texts(r'class="command">(.*?)<', reply)]


def run_commands(site, reply, folder):
    """What the commands that a page shows print, in a folder with the list that it offers."""
    for file in texts(r'href="(/deck.txt.*?)"', reply):
        (folder / "deck.txt").write_bytes(site.get(file).content)
    with chdir(folder):
        runs = [CliRunner().invoke(app, words) for words in commands_of(reply)]
    assert {run.exit_code for run in runs} == {0}
    return [run.output for run in runs]


def words_of(reply):
    """All that the page says, but the query, the command and the cards' own text."""
    page = re.sub(r'<details class="card" id="as-text".*?</details>', "", reply.text, flags=re.S)
    page = re.sub(r'<div class="printed">.*?</div>', "", page, flags=re.S)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def press(site, reply, action, **more):
    link = urlsplit(texts(r'data-link="(.*?)"', reply)[0])
    values = dict(parse_qsl(link.query)) | more | {"do": action}
    return site.post(link.path, data=values, follow_redirects=True)


def hand_of(reply):
    return texts(r'class="face.*?<span.*?>(.*?)<', reply)


def asked(reply):
    return texts(r'class="asked">.*?<b>(.*?)</b>', reply)[0]


def panel(reply, key):
    return texts(rf'id="table-{key}".*?</details>', reply)[0]
