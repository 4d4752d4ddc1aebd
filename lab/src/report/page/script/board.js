// The picture of a board.
import { shape } from "./dom.js";
import { COLOURS } from "./names.js";
/** @import { Node } from "./rules.js" */

/** In hundredths of the distance between neighbours. */
const STONE = 36;

/**
 * `kinds` gives each vertex a further class.
 * @type {(node: Node, kinds?: (vertex: number) => string) => Element}
 */
export function boardOf({ look: { points, edges, labels }, cells }, kinds = () => "") {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [xs, ys].map((all) => Math.min(...all) - 50);
  const [width, height] = [Math.max(...xs) + 50 - left, Math.max(...ys) + 50 - top];
  const lines = shape("path", { d: edges.map(([a, b]) => `M${points[a]}L${points[b]}`).join("") });
  const vertices = points.map(([x, y], vertex) => {
    const colour = COLOURS[cells[vertex] - 1];
    // The two colours differ in shape too.
    const stone = colour === "red"
      ? shape("rect", { x: x - STONE, y: y - STONE, width: 2 * STONE, height: 2 * STONE, rx: 10 })
      : shape("circle", { cx: x, cy: y, r: STONE });
    const classes = `vertex ${colour ?? "empty"} ${kinds(vertex)}`;
    return shape("g", { class: classes, "data-piece": vertex }, stone, shape("text", { x, y }, labels[vertex]));
  });
  const size = { viewBox: `${left} ${top} ${width} ${height}`, width: `${width / 50}em`, height: `${height / 50}em` };
  return shape("svg", { class: "board", "aria-hidden": "true", ...size }, lines, ...vertices);
}
