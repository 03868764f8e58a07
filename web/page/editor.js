// In the code editor, Tab indents. After Escape it moves on, as it does everywhere else.
/* exported indentWithTab */

/** @param {ShadowRoot} root */
function indentWithTab(root) {
  let leaving = false;
  root.addEventListener("keydown", (event) => {
    const { key, shiftKey, target } = /** @type {KeyboardEvent} */ (event);
    if (key === "Tab" && !shiftKey && !leaving && target instanceof HTMLTextAreaElement) {
      event.preventDefault();
      document.execCommand("insertText", false, "  ");  // Only this way of typing can be undone.
    }
    leaving = key === "Escape";
  });
}
