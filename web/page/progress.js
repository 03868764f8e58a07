// What a student has done, kept in the browser. Each exercise has an entry of its own, so tabs cannot overwrite one another.
/* exported readProgress, keepProgress, watchProgress */

const progressPrefix = "iklab:";

/** @returns {Progress[]} */
function readProgress() {
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(progressPrefix))
      .map(([key, value]) => {
        const [lesson, ask] = JSON.parse(key.slice(progressPrefix.length));
        return { lesson, ask, done: value[0] === "1", code: value.slice(1) };
      });
  } catch {
    return [];
  }
}

/**
 * @param {Progress[]} records
 * @returns {string} What went wrong, if anything did.
 */
function keepProgress(records) {
  try {
    for (const { lesson, ask, done, code } of records) {
      const key = progressPrefix + JSON.stringify([lesson, ask]);
      const stored = localStorage.getItem(key) ?? "0";
      localStorage.setItem(key, (done ? "1" : stored[0]) + (code ?? stored.slice(1)));
    }
    if (records.length > 0) dispatchEvent(new Event("iklab-progress"));
    return "";
  } catch {
    return "This browser cannot keep your progress.";
  }
}

/** @param {() => void} listener Called when this page or another tab may have changed the progress. */
function watchProgress(listener) {
  for (const type of ["pageshow", "storage", "iklab-progress"]) addEventListener(type, listener);
}
