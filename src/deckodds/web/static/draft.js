// A pasted list that is not read yet stays with this tab, through Back, a reload or a cut network.
"use strict";
const draft = (() => {
  const [LIST, REMARKS] = ["deckodds.list.1", "deckodds.remarks.1"];
  const byId = (id) => document.getElementById(id);

  function hold(key, text) {
    try {
      const before = sessionStorage.getItem(key) ?? "";
      if (text.trim()) sessionStorage.setItem(key, text);
      else sessionStorage.removeItem(key);
      return before;
    } catch {
      return ""; // With storage blocked or full, it is only on the page.
    }
  }

  const keep = () => hold(LIST, byId("list").value);

  // What was said of a list that was read on the way to another page is shown on that one.
  function passOnRemarks() {
    hold(REMARKS, [...document.getElementsByName("remark")].map((each) => each.value).join("\n"));
  }

  function showRemarks(remarks) {
    const made = (tag, parts) => Object.assign(document.createElement(tag), parts);
    const list = made("ul", { className: "warnings", id: "remarks" });
    list.append(...remarks.map((textContent) => made("li", { textContent })));
    byId("deck-source").before(...remarks.map((value) => made("input", { type: "hidden", name: "remark", value })));
    byId("remarks")?.remove();
    byId("deck").append(list);
  }

  byId("list").value ||= hold(LIST, "");
  keep();
  if (byId("list").value) byId("deck-source").open = true;
  const remarks = hold(REMARKS, "");
  if (remarks) showRemarks(remarks.split("\n"));
  document.addEventListener("input", ({ target }) => target.id === "list" && keep());
  return { keep, passOnRemarks };
})();
