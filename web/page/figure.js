// <iklab-figure>: passes what the reader does to the module, and shows what comes back.
/* global TouchGate, addressOf, bytesOf, connect, eventInAddress, indentWithTab, keepPlace, keepProgress, morph, paint, readProgress, styleSheet, watchProgress */

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
/** As figure.css has it. */
const onPhone = matchMedia("(max-width: 700px) and (orientation: portrait)");

const styles = new CSSStyleSheet();
styles.replaceSync(styleSheet);

const skeleton = `<p id="notice" role="alert"></p><slot></slot>
<div id="figure" hidden>
  <div id="view">
    <div id="stage"><canvas role="img"></canvas><div id="handles"></div></div>
    <div id="transport"></div><p id="narration" aria-live="polite"></p>
  </div>
  <nav id="navigation" aria-label="Pages"></nav>
  <div id="side">
    <p id="invitation" class="muted"></p>
    <div id="panel"></div>
    <footer><button id="link">Copy a link to this</button><button id="download">Download the scene</button><span id="told" role="status"></span></footer>
  </div>
</div>`;
/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let figureCount = 0;

/**
 * @param {string} name
 * @param {BlobPart} content
 * @param {string} type
 */
function offerFile(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

class IklabFigure extends HTMLElement {
  #id = ++figureCount;
  #root = this.attachShadow({ mode: "open" });
  /** @type {Awaited<ReturnType<typeof connect>> | undefined} */
  #link;
  /** @type {Source} */
  #source = { scene: "", rig: "", font: "" };
  /** @type {Shown | undefined} */
  #shown;
  /** @type {[string, string][]} */
  #events = [];
  /** @type {Element | undefined} A box that has been typed in, and not yet left. */
  #typing;
  /** @type {(() => void)[]} Called once every event so far has been taken. */
  #awaiting = [];
  #gate = new TouchGate(this.#root);
  #time = 0;
  #lastStep = 0;
  #busy = false;
  #wanted = false;
  #visible = false;
  #touched = "";
  #answered = false;
  #started = false;
  #progressChanged = true;
  /** @type {{resolve: () => void, reject: (reason: Error) => void}} */
  #settle = { resolve() {}, reject() {} };

  /** @type {Promise<void>} Settles when the first picture is shown, or with what went wrong. */
  ready = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));

  static observedAttributes = ["theme"];

  /**
   * Pauses at that time.
   * @param {number} seconds
   */
  seek(seconds) {
    if (!Number.isFinite(seconds)) throw new RangeError("seek takes a number of seconds");
    this.#time = seconds;
    this.#send("seek", String(seconds));
  }

  /** What `iklab solve` prints for the present frame; null until `ready`. */
  get frame() {
    return this.#shown && this.#link ? this.#link.here({ do: "frame", ...this.#source, time: this.#time }) : null;
  }

  connectedCallback() {
    if (this.#started) return;
    this.#started = true;
    this.#root.adoptedStyleSheets = [styles];
    this.#root.innerHTML = skeleton;
    this.ready.catch(() => {});
    this.#open().catch((error) => this.#fail(error));
  }

  attributeChangedCallback() {
    this.#wake();
  }

  /** @param {string} id */
  #part(id) {
    return /** @type {HTMLElement} */ (this.#root.getElementById(id));
  }

  /** @param {Error} error */
  #fail(error) {
    this.#part("notice").textContent = `This figure cannot run: ${error.message}`;
    this.#link = undefined;
    this.#settle.reject(error);
  }

  /** @param {string} name */
  #carried(name) {
    return this.querySelector(`script[data-${name}]`)?.textContent ?? "";
  }

  async #open() {
    const connecting = connect();
    if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
    const address = this.getAttribute("src");
    const response = address === null ? undefined : await fetch(address).catch(() => new Response("", { status: 404 }));
    if (response && !response.ok) throw new Error(`${address} cannot be read`);
    const font = this.#carried("font");
    this.#source = { scene: response ? await response.text() : this.#carried("scene"), rig: this.#carried("rig"), font: font && `iklab-${this.#id}` };
    const link = await connecting;
    if (font) {
      const bytes = bytesOf(font).buffer;
      document.fonts.add(await new FontFace(this.#source.font, bytes).load());
      await link.call("font", { family: this.#source.font, bytes });
    }
    const next = this.getAttribute("next") ?? "";
    const opening = { ...this.#source, figure: this.#id, next, reducedMotion: prefersStill.matches, records: readProgress() };
    await Promise.race([link.call("open", opening), link.failed]);
    this.#link = link;
    this.#listen();
    this.#followAddress();
    this.#wake();
  }

  #followAddress() {
    const event = eventInAddress(this);
    if (event) this.#send(...event);
  }

  #listenToPicture() {
    const stage = this.#part("stage");
    const pointerEvents = { pointerdown: "down", pointermove: "move", pointerup: "up", pointercancel: "leave", pointerleave: "leave" };
    for (const [type, name] of Object.entries(pointerEvents)) {
      stage.addEventListener(type, (event) => {
        const { clientX, clientY, pointerType, pointerId, isPrimary, button } = /** @type {PointerEvent} */ (event);
        if (!isPrimary || button > 0) return;
        if (name === "down") stage.setPointerCapture(pointerId);
        const { left, top } = stage.getBoundingClientRect();
        this.#gate.pass(() => this.#send(name, `${clientX - left} ${clientY - top} ${Number(pointerType === "touch")}`));
      });
    }
    stage.addEventListener("keydown", (event) => {
      const way = arrows[event.key];
      if (!way || !(event.target instanceof HTMLElement)) return;
      event.preventDefault();
      const move = way.map((part) => part * (event.shiftKey ? 1 : 8)).join(" ");
      if (event.target.dataset.id) this.#send("nudge", `${event.target.dataset.id} ${move}`);
      else this.#send("orbit", move);
    });
    const handleOf = (/** @type {Event} */ { target }) => (target instanceof HTMLElement && target.matches("button:focus-visible") && target.dataset.id) || "";
    stage.addEventListener("click", (event) => event.detail === 0 && handleOf(event) && this.#send("nudge", handleOf(event)));
    stage.addEventListener("focusin", (event) => handleOf(event) && this.#send("focus", handleOf(event)));
    stage.addEventListener("focusout", () => this.#send("focus", ""));
  }

  #listen() {
    this.#listenToPicture();
    indentWithTab(this.#root);
    for (const type of ["click", "input", "change", "submit"]) this.#root.addEventListener(type, (event) => this.#take(event));
    this.#root.addEventListener("focusout", () => this.#finishTyping());
    for (const type of ["pointerover", "pointerdown", "pointerout", "focusin", "focusout"]) this.#root.addEventListener(type, (event) => this.#noteTouch(event));
    this.#part("link").hidden = !this.hasAttribute("linked");
    this.#part("link").onclick = () => this.#copyLink();
    this.#part("download").onclick = () => this.#download();
    addEventListener("hashchange", () => this.#followAddress());
    watchProgress(() => {
      this.#progressChanged = true;
      this.#wake();
    });
    prefersDark.addEventListener("change", () => this.#wake());
    new ResizeObserver(() => this.#wake()).observe(this);
    new IntersectionObserver((entries) => {
      this.#visible = entries[entries.length - 1].isIntersecting;
      if (this.#visible) this.#wake();
    }).observe(this);
  }

  /**
   * Tells the figure which control the reader is at, so that it can show that control's effect.
   * @param {Event} event
   */
  #noteTouch(event) {
    const leaves = event.type.endsWith("out");
    const { relatedTarget, pointerType } = /** @type {PointerEvent} */ (event);
    if (pointerType === "touch" && event.type !== "pointerdown") return;  // A finger hides the picture, so the effect stays once it lifts.
    const at = leaves ? relatedTarget : event.target;
    const control = (at instanceof Element && at.closest("[data-touch]")) || this.#root.querySelector("[data-touch]:has(:focus-visible)");
    const id = control?.getAttribute("data-touch") ?? "";
    if (id !== this.#touched) this.#gate.pass(() => this.#send("touch", (this.#touched = id)));
  }

  /** @param {Event} event */
  #take(event) {
    const control = /** @type {Element} */ (event.target).closest("button, input, select, textarea, form");
    if (event.type === "submit") event.preventDefault();
    if (event.type === "click" && control?.hasAttribute("data-saves-code")) {
      const code = [...this.#root.querySelectorAll("textarea")].findLast((box) => box.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING);
      return offerFile(control.getAttribute("data-saves-code") ?? "", code?.value ?? "", "text/plain");
    }
    if (!(control instanceof HTMLElement) || control.dataset.id === undefined || control.closest("#stage")) return;
    const id = control.dataset.id;
    this.#answered = control.matches(".option") || event.type === "submit";
    if (control instanceof HTMLFormElement) {
      if (event.type === "submit") this.#send(id, String(new FormData(control).get("answer")));
    } else if (control instanceof HTMLButtonElement) {
      this.#send(id, "");
    } else {
      const { type, value, checked } = /** @type {HTMLInputElement} */ (control);
      // A typed number counts once it is whole.
      if (type === "text" && event.type !== "click") this.#typing = event.type === "input" ? control : undefined;
      if (event.type !== (type === "text" ? "change" : "input")) return;
      if (!this.#gate.pass(() => this.#send(id, type === "checkbox" ? String(checked) : value)))
        /** @type {HTMLInputElement} */ (control).value = control.dataset.value ?? "";
    }
  }

  /**
   * @param {string} id
   * @param {string} value
   */
  #send(id, value) {
    if (!["move", "leave", "touch", "focus"].includes(id)) this.#root.getElementById("told")?.replaceChildren();
    const replaces = value !== "" && id !== "nudge" && id !== "orbit" && this.#events.at(-1)?.[0] === id;
    this.#events.splice(this.#events.length - Number(replaces), 1, [id, value.toWellFormed()]);
    this.#wake();
  }

  /** Asks for one more step. Nothing runs between steps that nobody has asked for. */
  #wake() {
    this.#wanted = true;
    if (this.#busy || !this.#link) return;
    this.#busy = true;
    const step = () => this.#step().catch((error) => this.#fail(error));
    if (this.#shown?.drawn) requestAnimationFrame(step);
    else step();
  }

  async #step() {
    if (!this.#link) return;
    this.#wanted = false;
    const now = performance.now();
    const seconds = this.#lastStep > 0 ? (now - this.#lastStep) / 1000 : 0;
    const theme = this.getAttribute("theme");
    const dark = theme === "dark" || (theme !== "light" && prefersDark.matches);
    const width = this.#part("stage").clientWidth || this.clientWidth;
    const height = (onPhone.matches ? 0.4 : 0.72) * document.documentElement.clientHeight;
    const events = this.#events.splice(0);
    const awaiting = this.#awaiting.splice(0);
    const records = this.#progressChanged ? readProgress() : [];
    this.#progressChanged = false;
    const shown = await this.#link.call("step", { figure: this.#id, events, seconds, width, height, density: devicePixelRatio, dark, records });
    const page = this.#shown?.page;
    this.#show(shown, dark, events.length > 0);
    if (shown.page !== page && shown.page > 0) this.#turned(shown.page, page !== undefined && !events.some(([id]) => id === "page" || id === "link"));
    for (const done of awaiting) done();
    const goesOn = shown.active && (this.#visible || !shown.drawn);
    this.#lastStep = goesOn ? now : 0;
    this.#busy = false;
    if (shown.drawn && this.#part("stage").clientWidth !== width && width > 0) this.#wanted = true;
    else if (shown.drawn) this.#settle.resolve();
    else if (!shown.active) this.#settle.reject(new Error(shown.notice));
    if (goesOn || this.#wanted) this.#wake();
  }

  /**
   * @param {Shown} shown
   * @param {boolean} dark
   * @param {boolean} edited A control may hold a value that the module refused.
   */
  #show(shown, dark, edited) {
    const before = this.#shown;
    this.#shown = shown;
    this.#source.scene = shown.scene ?? this.#source.scene;
    if (!this.#events.some(([id]) => id === "seek")) this.#time = shown.time;
    const notice = keepProgress(shown.records) || shown.notice;
    if (this.#part("notice").textContent !== notice) this.#part("notice").textContent = notice;
    if (!shown.drawn) return;

    const figure = this.#part("figure");
    if (!before?.drawn || shown.colors !== before.colors) figure.style.cssText = `${shown.colors}color-scheme:${dark ? "dark" : "light"}`;
    figure.hidden = false;
    figure.classList.toggle("lesson", shown.page > 0);
    this.#root.querySelector("slot")?.remove();
    const canvas = /** @type {HTMLCanvasElement} */ (this.#root.querySelector("canvas"));
    paint(canvas, shown);
    canvas.ariaLabel = shown.description + (shown.orbits ? "The arrow keys turn the view." : "");
    canvas.tabIndex = shown.orbits ? 0 : -1;
    if (shown.invitation !== this.#part("invitation").textContent) this.#part("invitation").textContent = shown.invitation;
    this.#part("stage").style.cursor = shown.holds ? "grab" : "";
    const inUse = (/** @type {HTMLElement} */ control) => control === this.#typing || this.#events.some(([id]) => id === control.dataset.id);
    for (const name of /** @type {const} */ (["handles", "transport", "navigation", "panel"])) {
      if (edited || !before?.drawn || shown[name] !== before[name]) morph(this.#part(name), shown[name], inUse);
    }
    // The reply to an answer may be below the screen's edge.
    if (this.#answered && shown.panel !== before?.panel) {
      this.#answered = false;
      [...this.#root.querySelectorAll('.prose[role="status"]')].at(-1)?.scrollIntoView({ block: "nearest" });
    }
    if (shown.narration !== before?.narration) this.#part("narration").textContent = shown.narration;
  }

  /**
   * @param {number} page
   * @param {boolean} byReader And not by the address.
   */
  #turned(page, byReader) {
    if (this.hasAttribute("linked")) keepPlace(page);
    if (!byReader) return;
    if (this.hasAttribute("linked")) history.pushState(null, "", addressOf(this, { page: String(page) }));
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
  }

  #finishTyping() {
    this.#typing?.dispatchEvent(new Event("change", { bubbles: true }));
    this.#typing = undefined;
  }

  /** Waits until the module has all that the reader has done, even a number that is still being typed. */
  #caughtUp() {
    this.#finishTyping();
    return new Promise((done) => {
      this.#awaiting.push(() => done(undefined));
      this.#wake();
    });
  }

  async #copyLink() {
    await this.#caughtUp();
    const state = (await this.#link?.call("link", { figure: this.#id }))?.link ?? "";
    history.replaceState(null, "", addressOf(this, { state }));
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    this.#part("told").textContent = copied ? "Copied." : "The link is in the address bar.";
  }

  async #download() {
    await this.#caughtUp();
    const saved = await this.#link?.call("save", { figure: this.#id });
    if (!saved) return;
    offerFile(`${saved.title || "scene"}.json`, saved.scene, "application/json");
    if (saved.rigName) offerFile(saved.rigName, this.#source.rig, "application/json");
    if (saved.fontName) offerFile(saved.fontName, bytesOf(this.#carried("font")), "application/octet-stream");
    const beside = [saved.rigName, saved.fontName].filter(Boolean);
    if (beside.length > 0) this.#part("told").textContent = `Keep ${beside.join(" and ")} beside the scene.`;
  }
}

customElements.define("iklab-figure", IklabFigure);
