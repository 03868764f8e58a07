// A finger that comes down on a slider or a picture may be about to scroll the page. What it does waits until that is known.
/* exported TouchGate */

class TouchGate {
  /** @type {{x: number, y: number, waiting: (() => void)[]} | undefined} */
  #finger;

  /** @param {ShadowRoot} root */
  constructor(root) {
    const listen = (/** @type {string} */ type, /** @type {(event: PointerEvent) => void} */ listener) =>
      root.addEventListener(type, (event) => listener(/** @type {PointerEvent} */ (event)), { capture: true });
    listen("pointerdown", ({ pointerType, target, clientX, clientY }) => {
      const waits = pointerType === "touch" && target instanceof Element && !target.matches("#handles .main");
      this.#finger = waits ? { x: clientX, y: clientY, waiting: [] } : undefined;
    });
    listen("pointermove", ({ clientX, clientY }) => {
      if (this.#finger && Math.abs(clientX - this.#finger.x) > Math.max(8, Math.abs(clientY - this.#finger.y))) this.#open();
    });
    listen("pointerup", () => this.#open());
    listen("pointercancel", () => (this.#finger = undefined));
  }

  #open() {
    const waiting = this.#finger?.waiting ?? [];
    this.#finger = undefined;
    for (const act of waiting) act();
  }

  /**
   * Acts now, or once the finger has gone sideways or lifted. If the page scrolls, it never does.
   * @param {() => void} act
   * @returns {boolean} Whether it has acted.
   */
  pass(act) {
    if (this.#finger) this.#finger.waiting.push(act);
    else act();
    return !this.#finger;
  }
}
