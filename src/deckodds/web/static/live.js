// Updates the answer as one types. The server does all the work; every page also works without this.
"use strict";
(() => {
  const PAUSE = 180; // milliseconds after a keystroke
  const PAUSE_BEFORE_GAMES = 700;
  const LONGEST_ADDRESS = Number(document.documentElement.dataset.longestAddress);
  const form = document.getElementById("calculator");
  const byId = (id) => document.getElementById(id);
  const root = document.documentElement;

  let latest = 0; // Only the reply to the latest change is shown.
  let timer, asking, lastTyped, lastClicked;
  let presses = []; // Buttons that have had no reply yet. They are sent one at a time, in order.
  let retry = null; // Sends what failed again.
  let shownSearch = location.search;
  let settled = Promise.resolve();
  let hasLink = true; // Whether the form's link holds all that was typed.
  let isUnanswered = false; // The last reply had the changed list, but left its games for later.
  const touched = new Set(); // Fields that ask nothing, and were changed since the last request.

  // Asking the server.

  // The answer shown is no longer the form's. Returns the number of this change.
  function outdate() {
    clearTimeout(timer);
    timer = null;
    hasLink = false;
    asking?.abort();
    root.classList.remove("on-hold");
    root.classList.add("waiting");
    byId("progress").hidden = true;
    byId("answer").setAttribute("aria-busy", "true");
    return ++latest;
  }

  // A costly answer is asked for by Enter or a button, and not by each pause in the typing.
  const isHeld = () => root.classList.contains("on-hold");

  // A slow reply starts with comments on its progress, each a share and some words.
  async function read(reply, mine) {
    const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      text += part.value;
      for (let step; (step = /^<!--([\d.]+) (.*)-->\n/.exec(text)); text = text.slice(step[0].length)) {
        if (mine !== latest) continue;
        const [words, bar] = byId("progress").children;
        [bar.value, words.textContent, byId("progress").hidden] = [step[1], step[2], false];
      }
    }
    return text;
  }

  // Returns whether the server did as it was asked, and nothing newer has been asked since.
  async function show(address, options, isLeft, again) {
    const mine = outdate();
    asking = new AbortController();
    retry = null;
    touched.clear();
    let page = null;
    try {
      const headers = { "Deckodds-Live": "1" };
      const reply = await fetch(address, { ...options, headers, signal: asking.signal });
      page = new DOMParser().parseFromString(await read(reply, mine), "text/html");
    } catch {
      // Said below, unless a newer question has taken this one's place.
    }
    if (mine !== latest) return false;
    const fresh = page?.getElementById("calculator");
    root.classList.remove("waiting");
    byId("progress").hidden = true;
    root.classList.toggle("cut-off", !fresh);
    byId("trouble").hidden = Boolean(fresh);
    if (!fresh || "undone" in fresh.dataset) retry = again;
    if (!fresh) return false;
    const focused = document.activeElement;
    const isKept = (field) => touched.has(field) || isLeft(field);
    [hasLink, isUnanswered] = [!retry, "unanswered" in fresh.dataset];
    form.dataset.link = fresh.dataset.link;
    for (const id of isUnanswered ? ["deck", "actions"] : ["calculator"]) {
      morph(byId(id), page.getElementById(id), isKept);
    }
    morph(byId("menu"), page.getElementById("menu"), isLeft);
    // In a row that has gone, the id is now another row's.
    if (!focused.isConnected && !focused.closest("[data-key]")) byId(focused.id)?.focus();
    offerCopy();
    draft.keep();
    const news = (isUnanswered && byId("remarks")) || byId("glance");
    byId("spoken").textContent = news.textContent.replace(/\s+/g, " ").trim();
    return !retry;
  }

  const pasted = () => byId("list").value.trim();

  // Any button reads a pasted list, as it does without scripts. Typing does not: it may be half done.
  async function send(typedIn) {
    const [press] = presses;
    const { button, action } = press ?? {};
    const body = new FormData(form);
    const list = press?.hasList ? pasted() : "";
    if (action) body.set("do", action);
    if (action !== "load") body.delete("file");
    if (!list) body.delete("list");
    const { focus } = button?.dataset ?? {};
    const isAboutDeck = Boolean(list || button?.closest("#deck"));
    const isFromSource = Boolean(button?.closest("#deck-source"));
    const isLeft = (field) =>
      field.id === "list"
        ? pasted() !== list
        : ((retry || !isAboutDeck) && field.matches("[data-quiet], [type=file]")) ||
          (!action && !list && field === typedIn && field === document.activeElement);
    const isDone = await show(form.action, { method: "POST", body }, isLeft, send);
    if (isDone) presses = presses.slice(1).filter((each) => each.button.isConnected);
    showLeaving();
    if (!isDone) return;
    remember(typedIn);
    if (!typedIn && press) {
      const hasMovedOn = ![press.focused, document.body].includes(document.activeElement);
      if (list || isFromSource) byId("deck-source").open = Boolean(byId("deck-mistake") || pasted());
      const next = byId(focus) ?? (isFromSource ? byId("deck-source").firstElementChild : null);
      if (focus) next?.closest("details")?.setAttribute("open", "");
      if (!hasMovedOn) next?.focus();
    }
    if (presses.length) await send();
    else if (isUnanswered) askLater();
  }

  // The list has changed, and the answer shown is for the one before.
  function askLater() {
    outdate();
    hasLink = true;
    if ("costly" in form.dataset) root.classList.replace("waiting", "on-hold");
    else timer = setTimeout(() => (settled = send()), PAUSE_BEFORE_GAMES);
  }

  // A row that waits to be removed takes no typing, and no second click.
  function showLeaving() {
    for (const part of form.querySelectorAll("[data-key]")) {
      part.inert = presses.some(({ action }) => action === `remove-${part.dataset.key}`);
    }
  }

  // Two presses of Add add two rows. Any other button counts once, however slow its reply.
  function press(button) {
    const action = button.value;
    if (retry) presses = presses.filter((each) => each.button.matches(".remove"));
    const made = { button, action, hasList: pasted() !== "", focused: document.activeElement };
    const same = presses.findIndex((each) => each.button === button && !button.matches(".add"));
    if (same >= 0) presses[same] = made;
    else presses.push(made);
    showLeaving();
    if (retry || isHeld() || presses[0] === made) settled = send();
  }

  // Back undoes one field or one button, not one keystroke.
  function remember(typedIn) {
    const link = shelf.openedAt(form.dataset.link, form.elements.opened.value);
    if (link !== location.pathname + location.search && link.length <= LONGEST_ADDRESS) {
      history[typedIn && typedIn === lastTyped ? "replaceState" : "pushState"](null, "", link);
    }
    lastTyped = typedIn;
    shownSearch = location.search;
  }

  form.addEventListener("saved", () => {
    history.replaceState(null, "", shelf.openedAt(form.dataset.link, form.elements.opened.value));
    shownSearch = location.search;
  });

  // Without scripts it is a plain link, and that is how each reply has it.
  function offerCopy() {
    const link = byId("link");
    link.textContent = "Copy link";
    link.classList.add("main");
  }

  // Whether the form's link holds all that was typed, once whatever is unanswered has been sent.
  async function catchUp() {
    if (hasLink && !presses.length && !pasted()) return true;
    const isBehind = () => root.matches(".waiting, .on-hold") || retry || pasted() !== "";
    if (timer || isHeld()) settled = send();
    else if (retry) settled = retry();
    if (pasted() && !presses.some((each) => each.hasList)) press(byId("calculate"));
    await settled;
    if (!isBehind() || (hasLink && !pasted())) return true;
    if (byId("deck-mistake")) byId("list").focus();
    return false;
  }

  async function copyLink() {
    if (!(await catchUp())) return;
    const link = byId("link");
    try {
      await navigator.clipboard.writeText(link.href);
      link.textContent = byId("spoken").textContent = "Link copied";
      setTimeout(offerCopy, 2000);
    } catch {
      prompt("Copy this link:", link.href); // There is no clipboard over plain HTTP.
    }
  }

  // The event is named after its button: `save` or `update`.
  async function offerSave({ id }) {
    if (await catchUp()) form.dispatchEvent(new Event(id));
  }

  // The menu's links carry the deck, so they are followed only once they have it.
  async function leaveBy(link) {
    const hasList = pasted() !== "" || byId("file").value !== "";
    if (!(await catchUp())) return;
    if (hasList) draft.passOnRemarks();
    if (link.target) link.click();
    else location.assign(link.href);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("#menu a, #reset, #save-list, #to-report");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isUnread = pasted() !== "" && !byId("deck-mistake");
    const isTyped = root.matches(".waiting") && !("plays" in form.dataset); // games may take long
    if (!(presses.length || isUnread || isTyped)) return;
    event.preventDefault();
    leaveBy(link);
  });

  form.addEventListener("input", ({ target }) => {
    if (target.matches("[data-quiet]")) return void touched.add(target);
    if (target.type === "file") return void (target.value && form.requestSubmit(byId("do-load")));
    // A button whose reply is overtaken is sent again, with what has been typed since.
    outdate();
    const typedIn = target.matches("select, [type=radio], [type=checkbox]") ? null : target;
    if (typedIn && "costly" in form.dataset) return void root.classList.replace("waiting", "on-hold");
    const pause = "plays" in form.dataset ? PAUSE_BEFORE_GAMES : PAUSE;
    timer = setTimeout(() => (settled = send(typedIn)), typedIn ? pause : 0);
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter ?? byId("calculate");
    if (button.name === "save") offerSave(button);
    else if (button.id === "again" && retry) settled = retry();
    else press(button);
  });

  byId("retry").addEventListener("click", () => retry && (settled = retry()));

  form.addEventListener("click", (event) => {
    // By the second half of a double click, another button may have slid under the pointer.
    if (event.detail <= 1) lastClicked = event.target.closest("button:not(.add)");
    else if (lastClicked) return event.preventDefault();
    if (!event.target.closest("#link") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    copyLink();
  });

  form.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.key === "Enter" && field.dataset.enter) {
      event.preventDefault();
      byId(field.dataset.enter).click();
    }
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || !field.inputMode || field.readOnly) return;
    const number = Number(field.value || Number(field.placeholder) || 0);
    if (!Number.isSafeInteger(number)) return;
    event.preventDefault();
    field.value = Math.max(0, number + step);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  const reopen = () =>
    show(location.pathname + location.search, {}, (field) => field.id === "list", reopen);

  addEventListener("popstate", () => {
    if (location.search === shownSearch) return; // only a jump within the page
    shownSearch = location.search;
    [lastTyped, presses] = [null, []];
    showLeaving();
    settled = reopen();
  });

  // On a wide screen, the headline follows once it has scrolled away.
  new IntersectionObserver((entries) => {
    root.classList.toggle("past-headline", !entries.at(-1).isIntersecting);
  }, { rootMargin: "-110px 0px 0px" }).observe(byId("headline"));

  root.classList.add("live");
  offerCopy();
  // Whatever was typed before this script arrived.
  if ([...form.querySelectorAll("input:not([type])")].some((f) => f.value !== f.defaultValue)) {
    settled = send();
  }
})();
