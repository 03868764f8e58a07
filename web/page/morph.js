// Brings elements up to date with new HTML, and leaves alone the ones that the reader is using.
/* exported morph */

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName} ${node instanceof HTMLElement ? (node.dataset.id ?? "") : ""}`;

/**
 * @param {Element} control
 * @param {string} value
 */
function setValue(control, value) {
  const input = /** @type {HTMLInputElement} */ (control);
  if (input.type === "checkbox") input.checked = value === "true";
  else if (input.value !== value) input.value = value;
}

/**
 * @param {ChildNode | null} node
 * @param {ChildNode | null} end
 */
function removeFrom(node, end) {
  while (node && node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

/**
 * @param {Element} parent
 * @param {Node} wanted
 * @param {(control: HTMLElement) => boolean} inUse
 */
function morphChildren(parent, wanted, inUse) {
  let old = parent.firstChild;
  const freshNodes = [...wanted.childNodes];
  const keys = new Set(freshNodes.map(keyOf));
  for (const fresh of freshNodes) {
    // Moving an element would take its focus away, so those before a match are removed instead.
    let match = old;
    const named = fresh instanceof HTMLElement && fresh.dataset.id !== undefined;
    while (match && keyOf(match) !== keyOf(fresh) && (named || !keys.has(keyOf(match)))) match = match.nextSibling;
    if (!match || keyOf(match) !== keyOf(fresh)) match = parent.insertBefore(/** @type {ChildNode} */ (fresh.cloneNode(false)), old);
    else removeFrom(old, match);
    old = match.nextSibling;
    if (!(match instanceof Element && fresh instanceof Element)) {
      if (match.nodeValue !== fresh.nodeValue) match.nodeValue = fresh.nodeValue;
      continue;
    }
    // A content security policy may forbid a style attribute, but never this.
    const style = fresh.getAttribute("data-style");
    if (match instanceof HTMLElement && (style !== null || match.dataset.style !== undefined)) match.style.cssText = style ?? "";
    for (const { name } of [...match.attributes]) if (!fresh.hasAttribute(name) && name !== "open" && name !== "style") match.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (match.getAttribute(name) !== value) match.setAttribute(name, value);
    morphChildren(match, fresh, inUse);
    if (match instanceof HTMLElement && match.dataset.value !== undefined && !inUse(match)) setValue(match, match.dataset.value);
  }
  removeFrom(old, null);
}

/**
 * @param {Element} parent
 * @param {string} html From the module, which escapes all text.
 * @param {(control: HTMLElement) => boolean} inUse Its value is newer than the HTML's.
 */
function morph(parent, html, inUse) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = parent.querySelector(":focus");
  morphChildren(parent, template.content, inUse);
  // The button that a link has replaced hands its focus on.
  if (focused instanceof HTMLElement && !focused.isConnected)
    /** @type {HTMLElement | null} */ (parent.querySelector(`[data-id="${CSS.escape(focused.dataset.id ?? "")}"]`))?.focus();
}
