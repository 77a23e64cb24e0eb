// Says so when an answer is slow because the server is downloading the card data.
"use strict";
(() => {
  const PAUSE = 1200; // milliseconds; most answers come sooner, and cause no request here
  const root = document.documentElement;
  const notice = document.getElementById("download");
  let timer = null;

  async function look() {
    const mine = timer;
    const reply = await fetch("/download-progress").catch(() => null);
    const progress = await reply?.json().catch(() => null);
    if (mine !== timer) return;
    if (progress?.awaited) {
      notice.hidden = false;
      const { cards, megabytes } = progress;
      document.getElementById("download-cards").textContent = cards;
      document.getElementById("downloaded").textContent = megabytes ? `${megabytes} MB so far.` : "";
    }
    timer = setTimeout(look, PAUSE);
  }

  new MutationObserver(() => {
    if (root.classList.contains("waiting")) return void (timer ??= setTimeout(look, PAUSE));
    clearTimeout(timer);
    timer = null;
    notice.hidden = true;
  }).observe(root, { attributeFilter: ["class"] });
})();
