// The saves in this browser, and their way into an account. Nothing is sent unless signed in.
"use strict";
const shelf = (() => {
  // Each save has a key of its own, so no tab overwrites another's, and damage stays with one.
  const PREFIX = "deckodds.save.";
  const VERSION = 1;
  const MOST = 10;
  const LINK = /^\/([a-z0-9][a-z0-9/-]{0,60})?(\?[!$-[\]-~]*)?$/; // as in accounts/save.py
  const PATIENCE = 20000;

  class Trouble extends Error {
    constructor(message, status = 0) {
      super(message);
      this.status = status;
    }
  }

  function stored(work) {
    try {
      return work(localStorage);
    } catch (error) {
      throw new Trouble(
        error.name === "QuotaExceededError"
          ? "This browser’s storage is full, so nothing was changed. Delete a save, or use an account."
          : "This browser blocks storage, so it cannot keep saves. Allow site data, or use an account.",
      );
    }
  }

  function entryAt(key, text) {
    let save = null;
    try {
      save = JSON.parse(text);
    } catch {
      // Damaged, as below.
    }
    const isWhole =
      save?.version === VERSION &&
      [save.id, save.name, save.saved, save.link].every((part) => typeof part === "string") &&
      key === PREFIX + save.id && /^[0-9a-f]{32}$/.test(save.id) &&
      save.name.trim() && LINK.test(save.link) && !Number.isNaN(Date.parse(save.saved));
    return isWhole ? { key, save } : { key, text, isNewer: save?.version > VERSION };
  }

  const seemsSignedIn = () => document.getElementById("menu").hasAttribute("data-signed-in");
  const pageOwner = () => document.getElementById("menu").dataset.signedIn;
  const isFor = (save, owner) => !save.owner || save.owner === owner;

  // What cannot be read is left as it is, and takes no place. Nor does a save that was made for
  // another account than `owner`, and waits for that one.
  function read(owner = pageOwner()) {
    const entries = stored((storage) =>
      Object.keys(storage)
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => entryAt(key, storage.getItem(key))),
    );
    const all = entries.flatMap((entry) => entry.save ?? []);
    all.sort((a, b) => Date.parse(b.saved) - Date.parse(a.saved));
    return {
      saves: all.filter((save) => isFor(save, owner)),
      others: all.filter((save) => !isFor(save, owner)),
      unread: entries.filter((entry) => !entry.save),
    };
  }

  function tidied(typed) {
    const name = typed.replace(/\s+/g, " ").trim();
    if (!name) throw new Trouble("Give the save a name.");
    return name;
  }

  function newId() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  const made = (id, name, link) =>
    ({ version: VERSION, id, name: tidied(name), saved: new Date().toISOString(), link });
  const write = (key, text) => stored((storage) => storage.setItem(key, text));
  const put = (save) => write(PREFIX + save.id, JSON.stringify(save));
  const keyOf = (id) => PREFIX + id;
  const find = (id) => entryAt(keyOf(id), stored((storage) => storage.getItem(keyOf(id)))).save;
  const remove = (id) => discard(keyOf(id));

  // Returns what undoes it.
  function discard(key) {
    const text = stored((storage) => storage.getItem(key));
    stored((storage) => storage.removeItem(key));
    return () => text === null || write(key, text);
  }

  // The account may have it already, if a reply was lost. `renamed` tells it to take the new name.
  function rename(id, name) {
    const save = find(id);
    if (!save) throw new Trouble("That save is no longer in this browser.");
    put({ ...save, name: tidied(name), renamed: true });
  }

  // The account.

  async function ask(address, options) {
    let reply, said;
    try {
      const headers = { Accept: "application/json" };
      reply = await fetch(address, { ...options, headers, signal: AbortSignal.timeout(PATIENCE) });
      said = await reply.json();
    } catch {
      throw new Trouble("The server cannot be reached.", 503);
    }
    if (!reply.ok) throw new Trouble(said.error?.message ?? "The server refused.", reply.status);
    return said;
  }

  const session = () => ask("/account/session");

  async function send(save, { token }) {
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...save, token })) body.set(name, value);
    const { id } = await ask("/saves", { method: "POST", body });
    if (id !== save.id) throw new Trouble("The server did not confirm the save.", 503);
  }

  // Gives a save a new link, wherever it is kept.
  async function update(id, link) {
    const save = here(id);
    if (save) return put({ ...save, link, saved: new Date().toISOString() });
    if (!seemsSignedIn()) throw new Trouble("That save is no longer in this browser. Press Save to make a new one.");
    const body = new FormData();
    body.set("link", link);
    body.set("token", (await session()).token);
    await ask(`/saves/${id}/update`, { method: "POST", body });
  }

  function here(id) {
    try {
      return read().saves.find((save) => save.id === id);
    } catch {
      return undefined; // Blocked storage holds none.
    }
  }

  // The address of a page that knows which save it was opened from.
  const openedAt = (link, id) => (id ? `${link}${link.includes("?") ? "&" : "?"}opened=${id}` : link);

  // A save leaves only once the server has it. Its id lets the server ignore a second copy.
  async function moveOne(save, signedIn) {
    await send(save, signedIn);
    const now = find(save.id);
    if (now && now.name !== save.name) return moveOne(now, signedIn); // renamed on its way
    remove(save.id);
  }

  async function move() {
    const outcome = { moved: 0, trouble: null };
    try {
      const { saves, others } = read();
      if (!seemsSignedIn() || saves.length + others.length === 0) return outcome;
      const signedIn = await session(); // It may be another's than when the page was drawn.
      for (const save of [...saves, ...others].filter((each) => isFor(each, signedIn.owner))) {
        try {
          await moveOne(save, signedIn);
          outcome.moved += 1;
        } catch (error) {
          if (![409, 422].includes(error.status)) throw error;
          outcome.trouble = error; // The next may yet fit.
        }
      }
    } catch (error) {
      if (error.status) outcome.trouble = error; // Blocked storage has nothing to move.
    }
    return outcome;
  }

  return {
    MOST, Trouble, discard, keyOf, made, move, newId, pageOwner, put, read, remove, rename,
    here, openedAt, seemsSignedIn, send, session, update,
  };
})();
