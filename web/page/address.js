// The address after the #: a lesson's page, or a whole state, of one of the page's linked figures.
/* exported addressOf, eventInAddress */

/** @param {Element} figure */
const numberOf = (figure) => [...document.querySelectorAll("iklab-figure[linked]")].indexOf(figure) + 1;

/**
 * @param {Element} figure
 * @param {Record<string, string>} parts
 */
const addressOf = (figure, parts) => `#${new URLSearchParams(numberOf(figure) > 1 ? { figure: String(numberOf(figure)), ...parts } : parts)}`;

/**
 * What the address asks of that figure, if anything.
 * @param {Element} figure
 * @returns {[string, string] | undefined}
 */
function eventInAddress(figure) {
  if (numberOf(figure) === 0) return undefined;
  if (location.hash === "") return ["page", ""];
  const parts = new URLSearchParams(location.hash.slice(1));
  if (Number(parts.get("figure") ?? 1) !== numberOf(figure)) return undefined;
  if (parts.has("state")) return ["link", parts.get("state") ?? ""];
  return parts.has("page") ? ["page", parts.get("page") ?? ""] : undefined;
}
