// Lists the saves in this browser, and moves them once there is an account.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const blank = byId("shelf-row");
  const TITLES = JSON.parse(blank.dataset.titles);
  const LONGEST_ADDRESS = Number(document.documentElement.dataset.longestAddress);
  const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
  const dated = (text) => DATES.format(new Date(text));

  function complain(words) {
    byId("shelf-mistake").textContent = words;
    byId("shelf-mistake").hidden = !words;
  }

  // A question too long for an address is sent as the calculator's own form would send it.
  function post(link) {
    const { pathname, searchParams } = new URL(link, location.origin);
    const form = Object.assign(document.createElement("form"), { method: "post", action: pathname });
    for (const [name, value] of searchParams) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.append(form);
    HTMLFormElement.prototype.submit.call(form); // A field may be named "submit".
  }

  function row(key, name, about, change) {
    const item = blank.content.firstElementChild.cloneNode(true);
    const field = item.querySelector("input");
    item.querySelector(".name").textContent = field.value = name;
    item.querySelector(".unseen").append(name);
    item.querySelector(".hint").textContent = about;
    item.querySelector("label").htmlFor = field.id = `here-${key}`;
    item.querySelector("form").addEventListener("submit", (event) => {
      event.preventDefault();
      try {
        change(event.submitter?.matches(".danger") ? null : field.value);
        complain("");
        show();
        byId("in-browser-title").focus();
      } catch (error) {
        complain(error.message);
      }
    });
    return item;
  }

  function saveRow({ id, name, saved, link }) {
    const [path] = link.split("?");
    const about = `${TITLES[path] ?? "Another page"} · ${dated(saved)}`;
    const item = row(id, name, about, (typed) => (typed === null ? shelf.remove(id) : shelf.rename(id, typed)));
    const opener = item.querySelector(".name");
    opener.href = link.length <= LONGEST_ADDRESS ? link : "#main";
    if (link.length > LONGEST_ADDRESS) {
      opener.addEventListener("click", (event) => (event.preventDefault(), post(link)));
    }
    return item;
  }

  function unreadRow({ key, text, isNewer }, number) {
    const name = isNewer ? "A save from a newer deckodds" : "A damaged save";
    const item = row(number, name, "It cannot be opened here.", () => shelf.discard(key));
    item.querySelector("summary").firstChild.data = "See or delete";
    item.querySelector("label").textContent = "What is stored";
    Object.assign(item.querySelector("input"), { value: text, readOnly: true });
    item.querySelector("button").remove();
    item.querySelector("input").addEventListener("keydown", (event) => {
      if (event.key === "Enter") event.preventDefault(); // It would press Delete.
    });
    return item;
  }

  function show() {
    try {
      const { saves, unread } = shelf.read();
      const isEmpty = saves.length + unread.length === 0;
      byId("shelf").replaceChildren(...saves.map(saveRow), ...unread.map(unreadRow));
      byId("shelf-count").textContent = `${saves.length} of ${shelf.MOST}`;
      byId("shelf-empty").hidden = !isEmpty;
      byId("in-browser").hidden = isEmpty && shelf.seemsSignedIn();
      return saves.length;
    } catch (error) {
      if (!shelf.seemsSignedIn()) complain(error.message);
      return 0;
    }
  }

  async function moveToAccount() {
    const { moved, trouble } = await shelf.move();
    if (moved) return location.replace(trouble ? "/saves" : "/saves?done=moved");
    show();
    if (trouble) complain(`The saves in this browser stay here for now. ${trouble.message}`);
  }

  for (const time of document.querySelectorAll("time")) time.textContent = dated(time.dateTime);
  addEventListener("storage", show);
  addEventListener("pageshow", (event) => event.persisted && show());
  if (show() && byId("in-account")) moveToAccount();
})();
