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
  let timer, asking, lastTyped;
  let pressed = null; // A button whose reply has not come yet.
  let shownSearch = location.search;
  let settled = Promise.resolve();

  // Changing the page in place keeps the focus, the caret and whatever is folded.

  const kindOf = (node) =>
    node.nodeType === Node.ELEMENT_NODE
      ? `${node.nodeName}#${node.id}.${node.id ? "" : node.classList[0]}`
      : node.nodeName;

  function matchFor(fresh, from) {
    for (let node = from; node; node = node.nextSibling) {
      if (kindOf(node) === kindOf(fresh)) return node;
      if (fresh.nodeType !== Node.ELEMENT_NODE) return null;
      if (!fresh.id && (node.id || node.contains(document.activeElement))) return null;
    }
    return null;
  }

  function copyAttributes(old, fresh) {
    const isKept = (name) => name === "open" && !fresh.hasAttribute("data-show");
    for (const { name } of [...old.attributes]) {
      if (!fresh.hasAttribute(name) && !isKept(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value && !isKept(name)) old.setAttribute(name, value);
    }
  }

  // `isLeft` picks the fields that keep what was typed, whatever the reply has in them.
  function morph(old, fresh, isLeft) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return;
    }
    const isField = old.matches("input, textarea, select");
    const typed = { value: old.value, checked: old.checked };
    const wanted = isField && isLeft(old) ? typed : { value: fresh.value, checked: fresh.checked };
    copyAttributes(old, fresh);
    let cursor = old.firstChild;
    for (const child of old.matches("textarea") ? [] : [...fresh.childNodes]) {
      const match = matchFor(child, cursor);
      if (!match) {
        old.insertBefore(child, cursor);
        continue;
      }
      while (cursor !== match) cursor = dropped(cursor);
      morph(match, child, isLeft);
      cursor = match.nextSibling;
    }
    while (cursor && !old.matches("textarea")) cursor = dropped(cursor);
    if (!isField) return;
    if (old.value !== wanted.value) old.value = wanted.value;
    if (old.checked !== wanted.checked) old.checked = wanted.checked;
  }

  function dropped(node) {
    const next = node.nextSibling;
    node.remove();
    return next;
  }

  // Asking the server.

  // The answer shown is no longer the form's. Returns the number of this change.
  function outdate() {
    clearTimeout(timer);
    asking?.abort();
    root.classList.add("waiting");
    byId("answer").setAttribute("aria-busy", "true");
    return ++latest;
  }

  async function show(adofferCopy, options, isLeft) {
    const mine = outdate();
    asking = new AbortController();
    let page = null;
    try {
      const headers = { "Deckodds-Live": "1" };
      const reply = await fetch(adofferCopy, { ...options, headers, signal: asking.signal });
      page = new DOMParser().parseFromString(await reply.text(), "text/html");
    } catch {
      // Said below, unless a newer question has taken this one's place.
    }
    if (mine !== latest) return false;
    const fresh = page?.getElementById("calculator");
    root.classList.remove("waiting");
    root.classList.toggle("cut-off", !fresh);
    byId("trouble").hidden = Boolean(fresh);
    if (!fresh) return false;
    const focused = document.activeElement;
    morph(form, fresh, isLeft);
    morph(byId("menu"), page.getElementById("menu"), isLeft);
    if (!focused.isConnected) byId(focused.id)?.focus();
    offerCopy();
    byId("spoken").textContent = byId("glance").textContent.replace(/\s+/g, " ").trim();
    return true;
  }

  const pasted = () => byId("list").value.trim();

  // Any button reads a pasted list, as it does without scripts. Typing does not: it may be half done.
  async function send(button, typedIn) {
    const body = new FormData(form);
    const action = button?.value;
    const list = button ? pasted() : "";
    if (action) body.set("do", action);
    if (action !== "load") body.delete("file");
    if (!list) body.delete("list");
    const { focus } = button?.dataset ?? {};
    const isAboutDeck = Boolean(list || button?.closest("#deck"));
    const isFromSource = Boolean(button?.closest("#deck-source"));
    const isEdit = Boolean(action || list);
    const isLeft = (field) =>
      field.id === "list"
        ? pasted() !== list
        : (!isAboutDeck && field.matches("[data-quiet], [type=file]")) ||
          (!isEdit && field === typedIn && field === document.activeElement);
    pressed = isEdit ? button : null;
    if (!(await show(form.action, { method: "POST", body }, isLeft))) return;
    pressed = null;
    remember(typedIn);
    if (typedIn) return;
    if (list || isFromSource) byId("deck-source").open = Boolean(byId("deck-mistake") || pasted());
    if (isFromSource) byId("deck-source").firstElementChild.focus();
    const next = byId(focus);
    next?.closest("details")?.setAttribute("open", "");
    next?.focus();
  }

  // Back undoes one field or one button, not one keystroke.
  function remember(typedIn) {
    const link = form.dataset.link;
    if (link !== location.pathname + location.search && link.length <= LONGEST_ADDRESS) {
      history[typedIn && typedIn === lastTyped ? "replaceState" : "pushState"](null, "", link);
    }
    lastTyped = typedIn;
    shownSearch = location.search;
  }

  // Without scripts it is a plain link, and that is how each reply has it.
  function offerCopy() {
    const link = byId("link");
    link.textContent = "Copy link";
    link.classList.add("main");
  }

  // Whether the form's link holds all that was typed, once whatever is unanswered has been sent.
  async function catchUp() {
    const isBehind = () => root.matches(".waiting, .cut-off") || pasted() !== "";
    if (isBehind()) settled = send(pressed ?? byId("calculate"));
    await settled;
    if (!isBehind()) return true;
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

  async function offerSave() {
    if (await catchUp()) form.dispatchEvent(new Event("save"));
  }

  form.addEventListener("input", ({ target }) => {
    if (target.matches("[data-quiet]")) return;
    if (target.type === "file") return void (target.value && form.requestSubmit(byId("do-load")));
    outdate();
    // A button whose reply was overtaken is pressed again, with what has been typed since.
    const button = pressed;
    const typedIn = target.matches("select, [type=radio], [type=checkbox]") ? null : target;
    const pause = "plays" in form.dataset ? PAUSE_BEFORE_GAMES : PAUSE;
    timer = setTimeout(() => (settled = send(button, typedIn)), typedIn ? pause : 0);
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter;
    if (button?.id === "save") return void offerSave();
    // Two quick presses add two rows, so the second waits for the first.
    settled = pressed ? settled.then(() => send(button)) : send(button);
  });

  form.addEventListener("click", (event) => {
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

  addEventListener("popstate", () => {
    if (location.search === shownSearch) return; // only a jump within the page
    shownSearch = location.search;
    lastTyped = pressed = null;
    settled = show(location.pathname + location.search, {}, (field) => field.id === "list");
  });

  // On a wide screen, the headline follows once it has scrolled away.
  new IntersectionObserver((entries) => {
    root.classList.toggle("past-headline", !entries.at(-1).isIntersecting);
  }, { rootMargin: "-110px 0px 0px" }).observe(byId("headline"));

  root.classList.add("live");
  offerCopy();
  // Whatever was typed before this script arrived.
  if ([...form.querySelectorAll("input:not([type])")].some((f) => f.value !== f.defaultValue)) send();
})();
