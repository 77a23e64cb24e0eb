"""The page's script: typing, late replies, Back, and text that tries to be more than text."""

from playwright.sync_api import expect
from visiting import chance, field, fill, paste, press, settle, shows, some, unfold

HOSTILE = "=1+1</title></svg><img src=x onerror=alert(1)>'$(id)"

# Holds each reply until the test lets it go, and ignores the script's attempts to cancel.
HOLD_REPLIES = """() => {
  const real = window.fetch;
  window.held = [];
  window.fetch = async (address, options) => {
    const text = await (await real(address, {...options, signal: null})).text();
    await new Promise((go) => held.push(go));
    return new Response(text);
  };
}"""


def held(page, replies):
    while page.evaluate("held.length") < replies:
        page.wait_for_timeout(20)


def let_go(page, reply):
    page.evaluate(f"async () => {{ held[{reply}](); await new Promise((go) => setTimeout(go)); }}")


def test_a_late_reply_never_replaces_a_newer_one(visit):
    page = visit("/outs")
    page.evaluate(HOLD_REPLIES)
    for replies, outs in enumerate((4, 15), start=1):
        fill(page, {"Outs": outs})
        held(page, replies)
    let_go(page, 1)
    shows(page, some(15, 47, 2))
    let_go(page, 0)
    shows(page, some(15, 47, 2))
    expect(field(page, "Outs")).to_have_value("15")
    assert "outs=15" in page.url


def test_typing_does_not_undo_a_button_that_is_still_being_answered(visit):
    page = visit("/")
    page.evaluate(HOLD_REPLIES)
    page.get_by_role("button", name="Remove condition 2").click()
    held(page, 1)
    fill(page, {"Copies, condition 1": 8})
    held(page, 2)
    let_go(page, 0)
    let_go(page, 1)
    shows(page, some(8, 60, 10))


def test_the_focus_and_the_caret_stay(visit):
    page = visit("/")
    name = field(page, "Card name, condition 1")
    name.click()
    name.press("Home")
    for letters in ('"', "My "):  # a mistake comes, and its message with it
        page.keyboard.type(letters)
        settle(page)
    expect(name).to_have_value('"My Key card')
    expect(name).to_be_focused()


def test_a_mistake_is_beside_its_field_and_no_old_number_stays(visit):
    page = visit("/")
    fill(page, {"Copies, condition 2": "lots", "Card name, condition 1": "Sol Ring"})
    copies = field(page, "Copies, condition 2")
    expect(copies).to_have_accessible_description('Type a whole number, 0 or more, not "lots".')
    expect(copies).to_have_value("lots")
    expect(field(page, "Card name, condition 1")).to_have_value("Sol Ring")
    expect(page.locator("#figure")).to_have_count(0)
    copies.fill("23")
    copies.press("ArrowUp")
    shows(page, chance(lambda key, land: key and land >= 3, [4, 24], 60, 10))


def test_no_old_number_stays_when_the_server_is_gone(visit):
    page = visit("/outs")
    page.route("**/outs", lambda route: route.abort())
    fill(page, {"Outs": 4})
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("#figure")).to_be_hidden()
    page.unroute("**/outs")
    press(page, "Try again")
    shows(page, some(4, 47, 2))


def test_back_reload_copy_link_and_reset(visit):
    page = visit("/outs", permissions=["clipboard-read", "clipboard-write"])
    fill(page, {"Outs": 4})
    shows(page, some(4, 47, 2))
    fill(page, {"Cards drawn": 1})
    page.get_by_role("link", name="Copy link").click()  # at once, before the answer has come
    expect(page.locator("#link")).to_have_text("Link copied")
    shows(visit(page.evaluate("navigator.clipboard.readText()")), 4 / 47)
    page.go_back()
    shows(page, some(4, 47, 2))
    expect(field(page, "Cards drawn")).to_have_value("2")
    page.reload()
    shows(page, some(4, 47, 2))
    page.get_by_role("link", name="Reset").click()
    shows(page, some(9, 47, 2))
    page.go_back()
    shows(page, some(4, 47, 2))


def test_the_query_follows_the_form_until_it_is_edited(visit):
    page = visit("/")
    unfold(page, "The query")
    fill(page, {"At least, condition 2": 2})
    expect(field(page, "Query")).to_have_value("Key card and 2 Land")
    fill(page, {"Query": "2 Key card or no Land"})
    right = chance(lambda key, land: key >= 2 or not land, [4, 24], 60, 10)
    shows(page, right)
    shows(visit(page.url), right)
    fill(page, {"Copies, condition 1": 8})
    shows(page, chance(lambda key, land: key >= 2 or not land, [8, 24], 60, 10))
    press(page, "Use the form again")
    shows(page, chance(lambda key, land: key and land >= 2, [8, 24], 60, 10))


def test_hostile_names_stay_text(visit):
    page = visit("/")
    press(page, "Remove condition 2")
    fill(page, {"Card name, condition 1": HOSTILE})
    shows(page, some(4, 60, 10))
    expect(page.locator("#headline")).to_contain_text(HOSTILE)
    with page.expect_download() as download:
        page.locator("#table-conditions").get_by_text("Download CSV").click()
    assert HOSTILE in download.value.path().read_text("utf-8-sig")
    name = HOSTILE.replace("<img src=x onerror=alert(1)>", "<script ")  # lists use <…> for sets
    fill(page, {"Card name, condition 1": name})
    paste(page, f"3 {name}\n57 Island")
    for each in (page, visit(page.url)):
        shows(each, some(3, 60, 10))
        expect(each.locator("#headline")).to_contain_text(name)
        expect(each.locator(".cards")).to_contain_text(name)
        expect(each.locator("main img, main script")).to_have_count(0)
