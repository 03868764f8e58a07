// The figures of a page share one worker, so that no solve can hold up the page.
/* global loadEngine, packedModule */
/* exported bytesOf, connect */

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * The worker's whole program. It is sent there as text, so it uses nothing from outside.
 * @param {typeof loadEngine} load
 */
function serve(load) {
  /** @type {Promise<Engine> | undefined} */
  let started;
  onmessage = async ({ data: { compiled, ticket, request } }) => {
    const engine = await (started ??= load()(compiled));
    if (!request) return;
    try {
      if (request.do === "font") {
        const scope = /** @type {{fonts: FontFaceSet}} */ (/** @type {unknown} */ (self));
        scope.fonts.add(await new FontFace(request.family, request.bytes).load());
      }
      postMessage({ ticket, reply: request.do === "font" ? {} : engine(request) });
    } catch (error) {
      postMessage({ ticket, error: /** @type {Error} */ (error).message });
    }
  };
}

async function startWorker() {
  const worker = new Worker(URL.createObjectURL(new Blob([`(${serve})(${loadEngine})`], { type: "text/javascript" })));
  /** @type {Map<number, {resolve: Function, reject: Function}>} */
  const waiting = new Map();
  let tickets = 0;
  worker.onmessage = ({ data: { ticket, reply, error } }) => {
    if (reply) waiting.get(ticket)?.resolve(reply);
    else waiting.get(ticket)?.reject(new Error(error));
    waiting.delete(ticket);
  };
  /** @type {Promise<never>} */
  const failed = new Promise((_, reject) => (worker.onerror = () => reject(new Error("this page does not allow a worker"))));
  failed.catch((error) => waiting.forEach(({ reject }) => reject(error)));

  const unpacked = new Blob([bytesOf(packedModule)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const compiled = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  worker.postMessage({ compiled });
  return {
    /** A second instance on the page's own thread, for a script that reads `frame`. */
    here: await loadEngine()(compiled),
    failed,
    /**
     * @template {keyof Calls} Name
     * @param {Name} name
     * @param {Calls[Name][0]} request
     * @returns {Promise<Calls[Name][1]>}
     */
    call: (name, request) =>
      new Promise((resolve, reject) => {
        waiting.set(++tickets, { resolve, reject });
        worker.postMessage({ ticket: tickets, request: { do: name, ...request } });
      }),
  };
}

/** @type {ReturnType<typeof startWorker> | undefined} */
let connection;

function connect() {
  return (connection ??= startWorker());
}
