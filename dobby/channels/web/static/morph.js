// Bringing a page up to date in place, so that focus, scroll and typed text survive.

// These say what this browser is doing with an element, which Dobby knows nothing of.
const OWN = ["open", "tabindex", "inert", "aria-busy", "aria-pressed", "aria-expanded", "data-out", "data-unfolded"];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html; // Rendered and escaped by Dobby.
  return template.content;
}

export function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OWN.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return old.data === fresh.data || (old.data = fresh.data);
  if (old.matches(".touched")) return;
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  if (old.matches("[type=range]")) old.value = old.defaultValue;
  if (old.matches(".card select")) old.value = "";
}

const kindOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

// A keyed element is never reused for another, so a finger cannot land on a button that has changed its meaning.
export function morphChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) {
    if (node.dataset?.own !== undefined) continue; // This browser put it there.
    if (!spare.has(kindOf(node))) spare.set(kindOf(node), []);
    spare.get(kindOf(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(kindOf(node))?.shift(), node]);
  [...spare.values()].flat().forEach(remove);
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? node, next);
    if (kept) morph(kept, node);
  }
}

// A keyboard carries on from where the element was.
export function remove(node) {
  const heir = node.contains(document.activeElement) && node.parentElement;
  node.remove();
  if (!heir) return;
  heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}
