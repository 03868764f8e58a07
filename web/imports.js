// What the module takes from the page, as an Emscripten library.
/* global addToLibrary, Module, UTF8ToString */

addToLibrary({
  iklab_measure__deps: ["$UTF8ToString"],
  /** @type {(letter: number, font: number) => number} */
  iklab_measure: function (letter, font) {
    return Module["measure"](String.fromCodePoint(letter), UTF8ToString(font));
  },
});
