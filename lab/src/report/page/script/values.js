// The value of each position that a part of a sum can come to.
import { element, header, paragraphs, tableOf } from "./dom.js";
import { figuresOf } from "./figures.js";
import { hasUnlikeParts, positionInWords } from "./names.js";
import { sum } from "./rules.js";
import { range } from "./tables.js";
/** @import { Look, Rules } from "./rules.js" */

/** The most values of one game that are listed. */
const MAX_VALUES = 250;

/** @type {(rules: Rules, look: Look) => HTMLElement[]} */
function valuesOf(rules, look) {
  const nodes = range(0, rules.count() - 1).filter((node) => rules.node(node).look === look);
  nodes.sort((a, b) => sum(rules.node(a).cells) - sum(rules.node(b).cells));
  const lead = hasUnlikeParts(rules) ? `${look.name}: ` : "";
  const isPlain = look.cells === 1 && look.drawing === "rows" && !nodes.some((node) => rules.node(node).hasPast);
  if (isPlain && nodes.map(rules.node).every(({ cells, value }) => cells[0] === value)) {
    return paragraphs(lead ? [`${lead}the value of a row is its size.`] : []);
  }
  const [start, length] = (isPlain && look.period) || [Infinity, 0];
  const folded = (/** @type {number} */ size) => (size < start ? size : start + ((size - start) % length));
  const nameOfNode = (/** @type {number} */ node) =>
    isPlain ? String(folded(rules.node(node).cells[0])) : positionInWords(rules, { parts: [node], side: 0 });
  const values = [...new Map(nodes.map((node) => [nameOfNode(node), rules.node(node).value]))];
  const shown = look.drawing === "board" ? [] : values.slice(0, MAX_VALUES);
  const tables = range(0, Math.ceil(shown.length / 5) - 1).map((block) => {
    const own = shown.slice(5 * block, 5 * block + 5);
    const cells = own.map(([, value]) => element("td", {}, String(value)));
    return tableOf([[isPlain ? "Row" : "Part", ...own.map(([name]) => name)].map((it) => header("col", it))], [[header("row", "Value"), ...cells]]);
  });
  const repeats = values.length < nodes.length && isPlain;
  return [
    ...(shown.length > 0 ? [...paragraphs([`${lead}${lead ? "t" : "T"}hese are the values.`]), figuresOf(tables)] : []),
    ...paragraphs(repeats ? [`From ${start + length} on, a row has the value of the row that is ${length} smaller.`] : []),
    ...paragraphs(shown.length < values.length ? [`${lead}${lead ? "t" : "T"}here are too many values to list them all. A hint shows those in play.`] : []),
  ];
}

/**
 * Two parts of one game would say the same.
 * @type {(rules: Rules) => HTMLElement[]}
 */
export function valuesOfParts(rules) {
  const all = rules.hasValues ? rules.looks.map((look) => valuesOf(rules, look)) : [];
  return [...new Map(all.map((own) => [own.map((it) => it.textContent).join(), own])).values()].flat();
}
