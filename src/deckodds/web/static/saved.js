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

  function offerUndo(name, undo) {
    const offer = byId("shelf-deleted");
    offer.hidden = !undo;
    offer.firstElementChild.textContent = `Deleted “${name}”.`;
    offer.lastElementChild.onclick = () => change(undo);
    if (undo) offer.lastElementChild.focus();
  }

  // `deleted` names the save, if the work deletes one.
  function change(work, deleted) {
    try {
      const undo = work();
      (byId("done")?.closest("form") ?? byId("done"))?.remove();
      complain("");
      show();
      byId("in-browser-title").focus();
      offerUndo(deleted, deleted && undo);
    } catch (error) {
      complain(error.message);
    }
  }

  function row(key, name, about, rename) {
    const item = blank.content.firstElementChild.cloneNode(true);
    const field = item.querySelector("input");
    item.querySelector(".name").textContent = field.value = name;
    item.querySelector(".unseen").append(name);
    item.querySelector(".hint").textContent = about;
    item.querySelector("label").htmlFor = field.id = `here-${shelf.newId()}`;
    item.querySelector("form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (event.submitter?.matches(".danger")) change(() => shelf.discard(key), name);
      else change(() => rename(field.value));
    });
    return item;
  }

  function saveRow({ id, name, saved, link }) {
    const [path] = link.split("?");
    const about = `${TITLES[path] ?? "Another page"} · ${dated(saved)}`;
    const item = row(shelf.keyOf(id), name, about, (typed) => shelf.rename(id, typed));
    const opener = item.querySelector(".name");
    opener.href = link.length <= LONGEST_ADDRESS ? shelf.openedAt(link, id) : "#main";
    if (link.length > LONGEST_ADDRESS) {
      opener.addEventListener("click", (event) => (event.preventDefault(), post(shelf.openedAt(link, id))));
    }
    return item;
  }

  // Its name and question are not for whoever else uses this browser.
  function othersRow({ id, saved }) {
    const about = `${dated(saved)}. It moves there once its owner signs in.`;
    const item = row(shelf.keyOf(id), "A save that waits for its account", about);
    item.querySelector("summary").firstChild.data = "Delete";
    item.querySelector(".field").remove();
    item.querySelector("button").remove();
    return item;
  }

  function unreadRow({ key, text, isNewer }) {
    const name = isNewer ? "A save from a newer deckodds" : "A damaged save";
    const item = row(key, name, "It cannot be opened here.");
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
      const { saves, others, unread } = shelf.read();
      const rows = [...saves.map(saveRow), ...others.map(othersRow), ...unread.map(unreadRow)];
      const isEmpty = rows.length === 0;
      byId("shelf").replaceChildren(...rows);
      byId("shelf-count").textContent = `${saves.length} of ${shelf.MOST}`;
      byId("shelf-empty").hidden = !isEmpty;
      byId("in-browser").hidden = isEmpty && shelf.seemsSignedIn();
    } catch (error) {
      if (!shelf.seemsSignedIn()) complain(error.message);
    }
  }

  async function moveToAccount() {
    const { moved, trouble } = await shelf.move();
    if (moved) {
      history.replaceState({ hasMoved: !trouble }, "");
      return location.reload();
    }
    show();
    if (trouble) complain(`The saves in this browser stay here for now. ${trouble.message}`);
  }

  for (const time of document.querySelectorAll("time")) time.textContent = dated(time.dateTime);
  addEventListener("storage", show);
  if (history.state?.hasMoved) {
    history.replaceState(null, ""); // said once
    const textContent = "The saves from this browser are now in your account.";
    const news = { id: "done", className: "compared", role: "status", textContent };
    byId("shelf-deleted").before(Object.assign(document.createElement("p"), news));
  }
  show();
  if (byId("in-account")) moveToAccount();
})();
