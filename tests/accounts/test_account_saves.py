"""An account's saves: keeping, moving, the limit, export and import."""

import random
import re
from collections import Counter
from functools import partial
from math import comb

import pytest
from account_site import (
    LINK,
    a_save,
    an_export,
    any_site,
    hidden_fields,
    said,
    server,
    site,
    together,
    wait,
)

from deckodds.accounts import administration, export, shelf, users
from deckodds.accounts.database import Database
from deckodds.accounts.errors import FullError, SignedOutError
from deckodds.accounts.save import LONGEST_LINK, Save, read_save
from deckodds.model.errors import InputError
from deckodds.web.forms.deck_links import pack
from deckodds.web.pages.views import PAGES


def figure(reply):
    return re.search(r'id="figure">(.*?)<', reply.text)[1]


def a_deck(cards):
    """Names that hardly compress, so it packs larger than a real list of that length."""
    chance = random.Random(1)
    names = ("".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=30)) for _ in range(cards))
    return pack("4 Opt\n" + "".join(f"1 {name}\n" for name in names))


def workers(count):
    user = users.named(Database(), "Jace")
    return [shelf.Shelf(Database(), user) for _ in range(count)]


def test_saving_opening_renaming_and_deleting(site):
    jace, save = site.visitor().sign_up(), a_save("  Flush \n draw ♥ ")
    assert jace.save(save).json() == {"id": save["id"]}
    at = f"/saves/{save['id']}"
    assert f'href="{at}">Flush draw ♥<' in jace.get("/saves").text
    assert figure(jace.get(at, follow_redirects=True)) == f"{1 - comb(38, 2) / comb(47, 2):.1%}"
    for name in (" ", "x" * 101):
        assert "1 to 100 characters" in said(jace.submit(f"{at}/rename", name=name))
    jace.submit(f"{at}/rename", name="Nine outs")
    assert jace.saves() == [save | {"name": "Nine outs"}]
    jace.submit(f"{at}/delete")
    assert (jace.saves(), jace.get(at).status_code) == ([], 404)


def test_an_open_save_shows_its_name_and_is_updated_without_scripts(any_site):
    jace, save = any_site.visitor().sign_up(), a_save("<b>Flush")
    vraska = any_site.visitor().sign_up("Vraska")
    jace.save(save)
    opened = jace.get(f"/saves/{save['id']}", follow_redirects=True)
    assert 'dir="auto">&lt;b&gt;Flush</b>' in opened.text
    assert "Flush</b>" not in vraska.get(str(opened.url)).text
    fields = hidden_fields(opened) | {"v": "1", "outs": "8", "drawn": "1"}
    assert jace.post("/outs", data=fields).headers["Location"].endswith(f"&opened={save['id']}")
    asking = jace.post("/outs", data=fields | {"save": "update"})
    at = f"/saves/{save['id']}/update"
    assert (f'action="{at}' in asking.text, jace.saves()) == (True, [save])
    assert vraska.submit(at, link="/mana").status_code == 404
    assert jace.submit(at, link="//elsewhere").status_code == 422
    jace.post(at, data=hidden_fields(asking))
    [now] = jace.saves()
    assert now == save | {"link": "/outs?v=1&outs=8&drawn=1", "saved": now["saved"]}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_every_page_saves_without_scripts(any_site, page):
    jace, fields = any_site.visitor().sign_up(), page.state_of({"v": "1"} | page.example(None))
    naming = jace.post(page.path, data=fields | {"save": "1"})
    assert naming.headers["Cache-Control"] == "no-store"
    for name in ("First", "Second"):
        reply = jace.post("/saves", data=hidden_fields(naming) | {"name": name})
        assert said(jace.get(reply.headers["Location"])) == "Saved."
    [save] = jace.saves()
    assert save["name"] == "Second"
    calculated = jace.post(page.path, data=fields).headers["Location"]
    assert (
        jace.get(f"/saves/{save['id']}").headers["Location"] == f"{calculated}&opened={save['id']}"
    )


def test_a_deck_too_large_for_a_link(site):
    jace = site.visitor().sign_up()
    save = a_save(link=f"/outs?v=1&cards=Opt&drawn=1&game=yugioh&deck={a_deck(496)}")
    assert len(save["link"]) > 8_000
    jace.save(save)
    assert figure(jace.get(f"/saves/{save['id']}")) == f"{4 / 500:.2%}"


def test_a_save_for_a_page_yet_to_come_is_kept(any_site):
    jace, save = any_site.visitor().sign_up(), a_save(link="/some-day?v=1")
    jace.save(save)
    assert "a page that this deckodds lacks" in said(jace.get(f"/saves/{save['id']}"))
    assert jace.saves() == [save]


def test_a_long_list_has_pages_and_can_be_searched(any_site):
    jace = any_site.visitor().sign_up()
    saves = [a_save(f"Pokémon {year}", saved=f"{year}-01-01") for year in range(2000, 2120)]
    jace.upload(an_export([*saves, a_save("♥", saved="1999-01-01")]))

    def years(address):
        return list(map(int, re.findall(r'">Pokémon (\d+)</a>', jace.get(address).text)))

    assert years("/saves") == years("/saves?page=x") == list(range(2119, 2069, -1))
    assert years("/saves?page=3") == years("/saves?page=9") == list(range(2019, 1999, -1))
    assert years("/saves?find=POKEMON+211") == list(range(2119, 2109, -1))
    assert years("/saves?find=♥") == years("/saves?find=%00") == []
    reply = jace.submit(f"/saves/{saves[0]['id']}/delete?page=3")
    assert reply.headers["Location"] == "/saves?page=3"


def test_a_save_moves_once(site):
    jace, twins = site.visitor().sign_up(), [a_save("Same"), a_save("Same")]
    tabs = [partial(each.add, read_save(save)) for each in workers(3) for save in twins]
    assert together(*tabs) == [None] * 6
    assert sorted(each["id"] for each in jace.saves()) == sorted(each["id"] for each in twins)
    jace.submit(f"/saves/{twins[0]['id']}/rename", name="Renamed")
    jace.submit(f"/saves/{twins[1]['id']}/delete")
    assert [jace.save(save).status_code for save in twins] == [200, 200]
    assert jace.saves() == [twins[0] | {"name": "Renamed"}]


def test_a_save_renamed_before_it_is_sent_again_takes_the_new_name(site):
    jace, kept, deleted = site.visitor().sign_up(), a_save("Old"), a_save("Old")
    for save in (kept, deleted):
        jace.save(save)
    jace.submit(f"/saves/{deleted['id']}/delete")
    for save in (kept, deleted):
        assert jace.save(save | {"name": "New", "renamed": "true"}).status_code == 200
    assert jace.saves() == [kept | {"name": "New"}]


def test_no_change_outlives_the_password_that_allowed_it(site):
    jace, save = site.visitor().sign_up(), a_save()
    jace.save(save)
    [late], new = workers(1), read_save(a_save())
    administration.reset_password(site.database, users.named(site.database, "Jace"))
    before = site.contents()
    for change in (
        partial(late.add, new),
        partial(late.restore, [new]),
        partial(late.rename, save["id"], "Late"),
        partial(late.remove, save["id"]),
    ):
        with pytest.raises(SignedOutError):
            change()
    assert site.contents() == before


def test_the_last_deletion_can_be_undone_for_an_hour(site, wait):
    jace, other, saves = site.visitor().sign_up(), site.visitor().sign_up("Vraska"), []
    for name in "AB":
        saves.append(a_save(name))
        jace.save(saves[-1])
        jace.submit(f"/saves/{saves[-1]['id']}/delete")
    first, last = (f"/saves/{save['id']}" for save in saves)
    page = jace.get("/saves")
    assert (said(page), f'action="{last}/undo"' in page.text) == ("Deleted “B”.", True)
    for reply in (jace.submit(f"{first}/undo"), other.submit(f"{last}/undo")):
        assert "cannot be brought back" in said(reply)
    assert [jace.submit(f"{last}/undo").status_code for _ in range(2)] == [303, 303]
    assert (jace.saves(), other.saves()) == (saves[1:], [])
    jace.submit(f"{last}/delete")
    wait(60)
    assert "cannot be brought back" in said(jace.submit(f"{last}/undo"))
    other.enter("/signin", "Vraska")
    assert site.rows("SELECT * FROM last_deleted") == []


def test_only_the_latest_deletions_are_remembered(site, wait, monkeypatch):
    monkeypatch.setattr(shelf, "MOST", 1)
    jace, saves = site.visitor().sign_up(), [a_save() for _ in range(4)]
    for save in saves:
        wait(1)
        jace.save(save)
        jace.submit(f"/saves/{save['id']}/delete")
    remembered = site.rows("SELECT id FROM deleted_saves ORDER BY deleted")
    assert remembered == [(save["id"],) for save in saves[-2:]]


def test_the_limit_holds_across_workers(site):
    jace, first = site.visitor().sign_up(), a_save()
    jace.upload(an_export([first, *(a_save() for _ in range(997))]))
    reply = jace.upload(an_export([first, a_save(), a_save(), a_save()]))
    assert (reply.status_code, said(reply)) == (
        409,
        "Nothing was imported. An account holds 1,000 saves, and yours has 998. Delete 1 to make "
        "room for 3 new saves.",
    )
    outcomes = together(*[partial(each.add, read_save(a_save())) for each in workers(8)])
    assert Counter(map(type, outcomes)) == {type(None): 2, FullError: 6}
    assert [jace.save(save).status_code for save in (a_save(), first)] == [409, 200]
    assert len(jace.saves()) == 1000


def test_a_full_account_of_large_decks_goes_out_and_comes_back(site):
    link = f"/?v=1&rows=1&name1=Opt&deck={a_deck(200)}"
    jace, other = site.visitor().sign_up(), site.visitor().sign_up("Vraska")
    workers(1)[0].restore([read_save(a_save(f"デッキ {n}", link)) for n in range(1000)])
    file = jace.get("/account/export")
    assert file.headers["Content-Disposition"] == 'attachment; filename="deckodds-saves.json"'
    assert len(file.content) > 5_000_000
    assert said(other.upload(file.content)) == "Imported 1,000 saves."
    assert said(other.upload(file.content)) == "Your account has the file's 1,000 saves."
    assert other.saves() == file.json()["saves"]


def test_the_largest_possible_export_can_be_read():
    link = "/?" + "a" * (shelf.MOST_BYTES // shelf.MOST - 2)
    saves = [Save(f"{n:032x}", "\U0001f0a1" * 100, 0, link) for n in range(shelf.MOST)]
    assert export.read_export(export.write_export(saves)) == saves


def test_the_size_of_an_account_is_limited(site, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_BYTES", 2 * len(LINK))
    jace = site.visitor().sign_up()
    assert [jace.save(a_save()).status_code for _ in range(3)] == [200, 200, 409]
    assert "too long" in jace.save(a_save(link="/?" + "a" * LONGEST_LINK)).text


def test_importing_brings_back_the_deleted_and_keeps_an_edited_copy(site):
    jace, save = site.visitor().sign_up(), a_save()
    edited = save | {"link": "/outs?v=1&outs=4&drawn=1"}
    jace.save(save)
    for _ in range(2):
        jace.submit(f"/saves/{save['id']}/delete")
        jace.upload(an_export([save, save, edited]))
        assert sorted(each["link"] for each in jace.saves()) == [edited["link"], LINK]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_as_an_editor_saves_it(encoding):
    saves = [read_save(a_save("Pokémon ’24"))]
    text = export.write_export(saves).decode().replace("\n", "\r\n")
    assert export.read_export(text.encode(encoding)) == saves


BAD_FILES = [
    (b"", "not JSON, from line 1"),
    (an_export([a_save()])[:-9], "not JSON"),
    (b'{"a": "\xe9"}', "not UTF-8"),
    (b"[" * 100_000, "not an export"),
    (b"[" + b"[]," * 300_000, "not an export"),
    (b"9" * 5_000, "not an export"),
    (b'{"format": "deckodds-saves", "version": 1}', "not an export"),
    (b'{"format": "deckodds-saves", "version": 2}', "newer deckodds"),
    (an_export([a_save(), a_save(version=2)]), "Save 2 .* newer deckodds"),
    (an_export([a_save(version=True)]), "no version"),
    (an_export([None]), "no version"),
    (an_export([a_save(saved="0001-01-01T00:00+05:00")]), "date is missing or damaged"),
    (an_export([a_save(name=7)]), "a name"),
    (an_export([{}] * 1001), "1,001 saves"),
]


@pytest.mark.parametrize(("data", "words"), BAD_FILES, ids=[words for _, words in BAD_FILES])
def test_a_file_that_is_no_export(data, words):
    with pytest.raises(InputError, match=words):
        export.read_export(data)


def test_a_file_past_the_limit_is_not_parsed():
    with pytest.raises(InputError, match="past the limit of 21 MB"):
        export.read_export(an_export([]).ljust(export.MOST_BYTES + 1))


def test_a_bad_import_adds_nothing(any_site):
    jace = any_site.visitor().sign_up()
    assert said(jace.upload(an_export([a_save(), {}]))).startswith("Nothing was imported. Save 2")
    assert said(jace.submit("/account/import")) == "Choose a file first."
    reply = jace.upload(b" " * 22_000_000)
    assert (reply.status_code, "21 MB" in reply.text) == (413, True)
    assert jace.saves() == []
