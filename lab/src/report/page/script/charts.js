// Unpacks the chart of a game, as `pack.rs` wrote it. Nothing is solved here.
import { range } from "./tables.js";
/** @import { Facts, Look, Node, Rules } from "./rules.js" */

/**
 * @typedef {Facts & {name: string, nodes: string, labels: string[], lost: string[] | null}} PackedChart
 * @typedef {{runs: number[], splits: number[][]}} Options Each run is a first node, a step, and how many follow.
 */

/** @type {(chart: PackedChart) => (Node & {options: Options[]})[]} */
function unpack({ nodes: text, looks, labels, partisan, piles }) {
  const bytes = atob(text);
  let at = 0;
  function number() {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = bytes.charCodeAt(at++);
      value += (byte % 128) * scale;
    }
    return value;
  }

  /** @type {(look: Look) => number[]} */
  function cellsOf({ cells, radix }) {
    const digits = Math.floor(48 / (32 - Math.clz32(radix - 1)));
    let rest = 0;
    return range(0, cells - 1).map((cell) => {
      rest = cell % digits === 0 ? number() : Math.floor(rest / radix);
      return rest % radix;
    });
  }

  /** @type {(node: number) => Options} */
  function optionsOf(node) {
    const head = number();
    const runs = [];
    for (let last = node; runs.length < 3 * (head >> 1); ) {
      const code = number();
      const [first, step, more] = [last + (code >> 2) * (code & 2 ? -1 : 1), code & 1 && number(), code & 1 && number()];
      runs.push(first, step, more);
      last = first + step * more;
    }
    return { runs, splits: range(1, head & 1 && number()).map(() => range(1, number()).map(number)) };
  }

  const nodes = [];
  for (let node = 0; at < bytes.length; node += 1) {
    const head = number();
    const [look, value] = [looks[head % looks.length], Math.floor(head / looks.length)];
    const cells = cellsOf(look);
    const options = partisan ? [optionsOf(node), optionsOf(node)] : [optionsOf(node)];
    nodes.push({ look, value, cells, options, label: labels[node] ?? "", hasPast: false });
  }
  // Where two piles of one size differ, each that is not fresh depends on how it was reached.
  for (const look of looks.filter(({ cells }) => cells === 1)) {
    const own = nodes.filter((node) => node.look === look);
    const sizes = new Set(own.map(({ cells }) => cells[0]));
    if (sizes.size < own.length) own.slice(piles ? piles.most + 1 : 0).forEach((node) => (node.hasPast = true));
  }
  return nodes;
}

/** @type {(chart: PackedChart) => Rules} */
export function rulesOfChart(chart) {
  /** @type {ReturnType<typeof unpack> | undefined} */
  let unpacked;
  /** @type {Map<string, number> | undefined} */
  let byCells;
  const nodes = () => (unpacked ??= unpack(chart));
  return {
    ...chart,
    lost: chart.lost && new Set(chart.lost),
    count: () => nodes().length,
    node: (node) => nodes()[node],
    // The starts come first, and so win over nodes that differ from them only in their past.
    find: (cells) => (byCells ??= new Map(nodes().map((it, node) => /** @type {const} */ ([String(it.cells), node])).reverse())).get(String(cells)),
    options(node, side) {
      const { runs, splits } = nodes()[node].options[chart.partisan ? side : 0];
      const singles = range(0, runs.length / 3 - 1).flatMap((run) => {
        const [first, step, more] = runs.slice(3 * run, 3 * run + 3);
        return range(0, more).map((index) => [first + step * index]);
      });
      return [...singles, ...splits];
    },
  };
}
