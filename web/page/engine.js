// One instance of the module, as a function from a request to its reply.
/* global createModule */
/* exported startEngine */

/**
 * @param {WebAssembly.Module} compiled
 * @returns {Promise<Engine>}
 */
async function startEngine(compiled) {
  const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  const core = await createModule({
    instantiateWasm(/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) {
      WebAssembly.instantiate(compiled, imports).then((instance) => done(instance, compiled));
      return {};
    },
    measure(/** @type {string} */ letter, /** @type {string} */ font) {
      ruler.font = font;
      return ruler.measureText(letter).width;
    },
  });
  return (request) => {
    const address = core.stringToNewUTF8(JSON.stringify(request));
    const reply = JSON.parse(core.UTF8ToString(core._iklab_call(address)));
    core._free(address);
    if (typeof reply.error === "string") throw new Error(reply.error);
    for (const shape of /** @type {Shape[]} */ (reply.shapes ?? [])) {
      if (!shape.image) continue;
      const [first, width, height] = shape.image;
      shape.pixels = new ImageData(new Uint8ClampedArray(core.HEAPU8.subarray(first, first + 4 * width * height)), width);
    }
    return reply;
  };
}
