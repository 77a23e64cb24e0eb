// Every account page: it moves this browser's saves, says which are left, and is never stale.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const notice = byId("left-behind");
  let moving = Promise.resolve();

  // One that is read from the browser's memory would repeat its message, and may be a past user's.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  // A form's answer takes its page's address, so that a reload does not send the form again.
  const { reloadAt } = byId("account").dataset;
  if (reloadAt) history.replaceState(null, "", reloadAt);
  // The second half of a double click may land on another button, or on the next page.
  document.addEventListener("click", (event) => {
    if (event.detail <= 1 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  for (const button of document.querySelectorAll(".reveal")) {
    const field = byId(button.getAttribute("aria-controls"));
    const reveal = (isShown) => {
      [field.type, button.firstChild.data] = isShown ? ["text", "Hide"] : ["password", "Show"];
    };
    // Or a browser would offer a shown password to its spell checker, and keep it for completion.
    Object.assign(field, { spellcheck: false, autocapitalize: "off" });
    field.form.addEventListener("submit", () => reveal(false));
    button.addEventListener("click", () => reveal(field.type === "password"));
    button.hidden = false;
  }

  if (byId("shelf")) return; // Saved lists them itself.

  function read() {
    try {
      return shelf.read();
    } catch {
      return { saves: [], others: [] }; // Blocked storage holds none.
    }
  }

  function wordsFor(trouble) {
    const { saves, others } = read();
    const isOwn = shelf.seemsSignedIn();
    const count = (isOwn ? saves : others).length;
    if (!count) return "";
    const [wait, them] = count === 1 ? ["1 save waits", "it"] : [`${count} saves wait`, "them"];
    const [why, then] = [trouble?.message ?? "", `Signing out leaves ${them} waiting here.`];
    return isOwn
      ? `${wait} in this browser, outside your account and its export. ${why} ${then}`
      : `${wait} in this browser for the account that could not be reached. No other account gets ${them}.`;
  }

  function show(trouble) {
    notice.firstElementChild.textContent = wordsFor(trouble);
    notice.hidden = !notice.firstElementChild.textContent;
    byId("export-left").parentElement.hidden = !shelf.seemsSignedIn();
  }

  const move = () => (moving = moving.then(shelf.move).then(({ trouble }) => show(trouble)));

  byId("export")?.addEventListener("click", async (event) => {
    if (!read().saves.length) return;
    event.preventDefault();
    await move();
    location.assign(byId("export").href);
  });

  // A file of their own, since an account's export must never hold more than can be imported.
  byId("export-left").addEventListener("click", () => {
    const saves = read().saves.map(({ owner, renamed, ...save }) => save);
    const text = JSON.stringify({ format: "deckodds-saves", version: 1, saves }, null, 2);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "deckodds-browser-saves.json" }).click();
  });

  show();
  move();
})();
