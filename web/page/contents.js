// A site's contents: ticks for what is done, and a link to where the reader left off.
/* global readProgress, watchProgress */
/* exported keepPlace */

const placeKey = `iklab-place:${location.pathname.replace(/[^/]*$/, "")}`;

/** @param {number} page Of the lesson that this web page holds. */
function keepPlace(page) {
  try {
    localStorage.setItem(placeKey, `${location.pathname.replace(/.*\//, "")}#page=${page}`);
  } catch {
    // The figure says so when a tick cannot be kept.
  }
}

function lastPlace() {
  try {
    return localStorage.getItem(placeKey);
  } catch {
    return null;
  }
}

watchProgress(() => {
  const entries = [...document.querySelectorAll("[data-iklab-lesson]")];
  if (entries.length === 0) return;
  const done = readProgress().filter((record) => record.done);
  for (const entry of entries) {
    const marks = [...entry.querySelectorAll("[data-iklab-ask]")];
    for (const mark of marks) {
      const isDone = done.some(({ lesson, ask }) => lesson === entry.getAttribute("data-iklab-lesson") && ask === mark.getAttribute("data-iklab-ask"));
      mark.classList.toggle("done", isDone);
      mark.textContent = isDone ? "✓ done" : "exercise";
    }
    entry.classList.toggle("done", marks.length > 0 && marks.every((mark) => mark.classList.contains("done")));
  }
  const finished = entries.filter((entry) => entry.classList.contains("done")).length;
  document.getElementById("iklab-count")?.replaceChildren(`${finished} of ${entries.length} lessons done`);

  const place = new URL(lastPlace() ?? "", location.href).href;
  const link = [...document.querySelectorAll("[data-iklab-lesson] li a")].find((page) => page instanceof HTMLAnchorElement && page.href === place);
  const button = document.getElementById("iklab-continue");
  if (!link || !button) return;
  button.setAttribute("href", link.getAttribute("href") ?? "");
  button.textContent = `Continue: ${link.closest("[data-iklab-lesson]")?.querySelector("h3")?.textContent} · ${link.textContent}`;
});
