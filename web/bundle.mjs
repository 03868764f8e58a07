// Joins the module, its glue and the page's scripts into one classic script, which also works from disk.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const build = process.argv[2];
const page = (/** @type {string} */ name) => readFileSync(new URL(`page/${name}`, import.meta.url), "utf8");
const wasm = gzipSync(readFileSync(join(build, "module.wasm")), { level: 9 }).toString("base64");
const glue = readFileSync(join(build, "module.js"), "utf8").replace(/^\s*\/\/.*\n/gm, "").replace(/^\s+/gm, "");

const script = `// iklab's web player. MIT licence. It holds Lua, glm, {fmt} and nlohmann/json (MIT) and utfcpp (BSL-1.0).
(() => {
"use strict";
if (customElements.get("iklab-figure")) return;
const packedModule = "${wasm}";
const styleSheet = ${JSON.stringify(page("figure.css"))};
function loadEngine() {
const module = undefined, define = undefined, exports = undefined;
${glue}
${page("engine.js")}
return startEngine;
}
${["worker.js", "paint.js", "morph.js", "progress.js", "contents.js", "address.js", "touch.js", "editor.js", "figure.js"].map(page).join("\n")}
})();
`;
if (/<\/script|<!--/i.test(script)) throw new Error("the player could not stand inside a page");
writeFileSync(join(build, "iklab.js"), script);
