// The Save dialog of every calculator. A save is a name for the form's link.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const [dialog, name, replaces] = ["saving", "save-name", "save-replaces"].map(byId);
  const calculator = byId("calculator");
  const SHOWN = 6000;
  const LONGEST_ADDRESS = Number(document.documentElement.dataset.longestAddress);
  const accountPage = byId("save-account").pathname;

  let id, link, isForAccount, owner, timer;
  let attempt = null; // The save on its way from the dialog that is open.
  let firstName; // An earlier try may have reached the account under it.

  function showOpened(save) {
    calculator.elements.opened.value = save.id;
    byId("opened-name").textContent = save.name;
    byId("opened").hidden = false;
  }

  function say(words, isGood = true) {
    const toast = byId("save-done");
    toast.classList.toggle("good", isGood);
    toast.firstElementChild.textContent = words;
    const { href, target } = document.querySelector('#menu a[href^="/saves"]');
    Object.assign(byId("save-list"), { href, target });
    toast.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(() => (toast.hidden = true), isGood ? SHOWN : 3 * SHOWN);
  }

  function complain(words) {
    byId("save-mistake").textContent = words;
    byId("save-mistake").hidden = !words;
  }

  function offerAccount() {
    const offer = byId("save-account");
    const address = `${accountPage}?next=${encodeURIComponent(link)}`;
    const fits = address.length <= LONGEST_ADDRESS;
    offer.href = fits ? address : accountPage;
    offer.target = fits ? "" : "_blank"; // This tab has the only copy of the question.
    offer.hidden = shelf.seemsSignedIn();
  }

  // Returns the saves that the browser has besides this one.
  function showRoom() {
    const saves = isForAccount ? [] : shelf.read(owner).saves.filter((save) => save.id !== id);
    const isFull = saves.length >= shelf.MOST;
    byId("save-where").textContent = isForAccount
      ? "It is kept in your account, with its deck."
      : `It stays in this browser, with its deck. ${saves.length} of ${shelf.MOST} places are used.`;
    byId("save-full").hidden = !isFull;
    byId("save-limit").textContent =
      `This browser holds ${shelf.MOST} saves, and is full. Choose one to replace, or keep them all in an account.`;
    const chosen = replaces.value;
    const options = saves.map((save) => new Option(save.name, save.id, false, save.id === chosen));
    replaces.replaceChildren(new Option("Choose a save…", ""), ...(isFull ? options : []));
    if (isFull) offerAccount();
    return saves;
  }

  function keepInBrowser(save, why) {
    const isFull = showRoom().length >= shelf.MOST;
    if (isFull && !replaces.value) {
      throw new shelf.Trouble(`${why}Not saved: this browser already has ${shelf.MOST} saves.`);
    }
    shelf.put(owner ? { ...save, owner } : save); // first, so that a failure costs nothing
    if (isFull) shelf.remove(replaces.value);
  }

  // Returns what to say, if anything. Once its dialog has closed, it only reports a save that went.
  async function keep(save, isCancelled) {
    let [why, where] = ["", "Saved in this browser."];
    if (isForAccount) {
      try {
        const session = await shelf.session();
        if (isCancelled()) return "";
        if (owner && session.owner !== owner) throw new shelf.Trouble("", 401);
        await shelf.send(save, session);
        return isCancelled() ? `“${save.name}” had already gone, and is in your account.` : "Saved to your account.";
      } catch (error) {
        if (isCancelled()) return "";
        const isOut = error.status === 401;
        if (!isOut && !(error.status >= 500)) throw error;
        why = isOut ? "You are signed out. " : "Your account cannot be reached. ";
        if (!owner) throw new shelf.Trouble(`${why}Not saved: ${isOut ? "sign in, then " : ""}try again.`);
        isForAccount = false;
        if (isOut) byId("menu").removeAttribute("data-signed-in");
        where = `It waits in this browser, and will move ${isOut ? "when you sign in again" : "later"}.`;
      }
    }
    keepInBrowser(save, why);
    return why + where;
  }

  function fail(error) {
    complain(error.message);
    offerAccount();
  }

  calculator.addEventListener("save", () => {
    [id, link, isForAccount] = [shelf.newId(), calculator.dataset.link, shelf.seemsSignedIn()];
    [owner, attempt, byId("save-now").disabled] = [shelf.pageOwner(), null, false];
    const asked = document.querySelector("#headline .asked b")?.textContent;
    name.value = [...(asked || document.querySelector("h1").textContent)].slice(0, 50).join("");
    replaces.value = firstName = "";
    byId("save-account").hidden = byId("save-done").hidden = true;
    complain("");
    dialog.showModal();
    name.select();
    try {
      showRoom();
    } catch (error) {
      fail(error);
    }
  });

  byId("saving-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const mine = (attempt = {});
    const isCancelled = () => attempt !== mine || !dialog.open;
    byId("save-now").disabled = true;
    try {
      const save = shelf.made(id, name.value, link);
      firstName ||= save.name;
      const words = await keep(save.name === firstName ? save : { ...save, renamed: true }, isCancelled);
      if (words) {
        say(words);
        showOpened(save);
        if (link === calculator.dataset.link && link.length <= LONGEST_ADDRESS) {
          calculator.dispatchEvent(new Event("saved"));
        }
      }
      if (!isCancelled()) dialog.close();
    } catch (error) {
      fail(error);
    }
    if (attempt === mine) byId("save-now").disabled = false;
  });

  calculator.addEventListener("update", async () => {
    try {
      await shelf.update(calculator.elements.opened.value, calculator.dataset.link);
      say(`“${byId("opened-name").textContent}” is updated.`);
    } catch (error) {
      say(`Not updated. ${error.message}`, false);
    }
  });

  const opened = shelf.here(calculator.elements.opened.value);
  if (opened) showOpened(opened);

  addEventListener("pagehide", () => (byId("save-done").hidden = true)); // or Back would show it
  byId("save-cancel").addEventListener("click", () => dialog.close());

  shelf.move().then(({ moved, trouble }) => {
    if (!moved) return;
    // Whoever was refused an eleventh comes back to it here, and may think that it moved too.
    const which = trouble ? "Only some of the" : "The";
    say(`${which} saves from this browser are now in your account. To add this calculation, press Save.`);
  });
})();
