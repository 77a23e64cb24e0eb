// The list's conveniences: completing a new card's name, and copying a list out.
"use strict";
(() => {
  const PAUSE = 150; // milliseconds after a keystroke
  const byId = (id) => document.getElementById(id);
  let timer, asking;

  async function complete(text) {
    asking?.abort();
    asking = new AbortController();
    const asked = new URLSearchParams({ game: byId("calculator").elements.was.value, text });
    try {
      const names = await (await fetch(`/card-names?${asked}`, { signal: asking.signal })).json();
      byId("card-names").replaceChildren(...names.map((name) => new Option("", name)));
    } catch {
      // The name can still be typed in full.
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.id !== "newcomer") return;
    clearTimeout(timer);
    if (target.value.trim().length > 1) timer = setTimeout(complete, PAUSE, target.value);
  });

  document.addEventListener("click", async ({ target }) => {
    const source = byId(target.dataset?.copy);
    if (!source) return;
    try {
      await navigator.clipboard.writeText(source.textContent);
      target.textContent = byId("spoken").textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(source); // There is no clipboard over plain HTTP.
      target.textContent = "Selected: now copy it";
    }
    setTimeout(() => (target.textContent = "Copy the list"), 3000);
  });
})();
