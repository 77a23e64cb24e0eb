// Changes a page in place, which keeps the focus, the caret and whatever is folded.
"use strict";
const morph = (() => {
  // A row is known by its key. The ids in it hold its number, which changes as other rows go.
  function kindOf(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const id = node.closest("[data-key]") ? node.id.replace(/\d+/g, "") : node.id;
    return `${node.nodeName}#${node.dataset.key ?? id}.${id ? "" : node.classList[0]}`;
  }

  const isNamed = (node) => node.id || node.dataset?.key;

  function matchFor(fresh, from) {
    const kind = kindOf(fresh);
    for (let node = from; node; node = node.nextSibling) {
      if (kindOf(node) === kind) return node;
      if (fresh.nodeType !== Node.ELEMENT_NODE) return null;
      if (!isNamed(fresh) && (isNamed(node) || node.contains(document.activeElement))) return null;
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
    if (old.hasAttribute("data-kept")) return; // a script fills it in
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

  return morph;
})();
