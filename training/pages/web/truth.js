// Measures a drawn page: every element's visible ink, state and ties.
const ruler = document.createElement("canvas").getContext("2d");
const INHERITED = ["layer", "bar", "selected", "disabled"];
// An element of which less shows is left out.
const LEAST_SHOWN = 0.45;

const edges = ({ left, top, right, bottom }) => [left, top, right, bottom];
const area = ([left, top, right, bottom]) => Math.max(0, right - left) * Math.max(0, bottom - top);
const meet = (one, other) => one.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, other[side]));
const join = (one, other) => one.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, other[side]));

// The largest part of a box that a cover leaves.
function beside(box, cover) {
  if (!area(meet(box, cover))) return box;
  const [left, top, right, bottom] = box;
  const parts = [[left, top, cover[0], bottom], [left, top, right, cover[1]], [cover[2], top, right, bottom], [left, cover[3], right, bottom]];
  return parts.reduce((best, part) => (area(part) > area(best) ? part : best));
}

function linesOf(node) {
  const range = document.createRange(), style = getComputedStyle(node.parentElement), words = node.data;
  const rectOf = (from, to) => (range.setStart(node, from), range.setEnd(node, to), range.getBoundingClientRect());
  ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const lines = [];
  for (let from = 0, to; from < words.length; from = to) {
    const { height } = rectOf(from, from + 1), fits = (end) => rectOf(from, end).height < height * 1.4;
    to = words.length;
    if (!fits(to)) for (to = from + 1; fits(to + 1); ) to++;
    const text = words.slice(from, to).trimEnd(), rect = rectOf(from, from + text.length), ink = ruler.measureText(text);
    const baseline = rect.top + ink.fontBoundingBoxAscent;
    if (text) lines.push({ text, box: [rect.left, baseline - ink.actualBoundingBoxAscent, rect.right, baseline + ink.actualBoundingBoxDescent] });
  }
  return lines;
}

function shapesOf(node) {
  if (node.truth.kind === "text") {
    const lines = linesOf(node.firstChild), [unit] = node.children.length ? linesOf(node.lastChild.firstChild) : [];
    return unit ? [{ text: `${lines[0].text} ${unit.text}`, box: join(lines[0].box, unit.box) }] : lines;
  }
  const outer = edges(node.getBoundingClientRect()), art = node.truth.kind === "icon" && node.firstChild instanceof SVGElement && node.firstChild;
  if (!art) return [{ box: outer }];
  const { x, y, width, height } = art.getBBox(), { a: scale, e, f } = art.getScreenCTM(), stroke = (outer[2] - outer[0]) * 0.04;
  return [{ box: meet(outer, [e + x * scale - stroke, f + y * scale - stroke, e + (x + width) * scale + stroke, f + (y + height) * scale + stroke]) }];
}

export function truthOf(root) {
  const origin = root.getBoundingClientRect();
  let found = [], containers = 0;
  const visit = (node, above) => {
    const truth = node.truth ?? {}, here = { ...above };
    for (const name of INHERITED) if (truth[name] !== undefined && !(name === "disabled" && above.disabled)) here[name] = truth[name];
    if (truth.isGroup) Object.assign(here, { group: ++containers, selected: truth.selected ?? false });
    if (truth.isItem) Object.assign(here, { item: ++containers, outerItem: above.outerItem ?? containers });
    if (truth.clips) here.clip = meet(above.clip, edges(node.getBoundingClientRect()));
    if (truth.scrim) for (const element of found) element.covered = element.box[3] > node.getBoundingClientRect().top;
    if (truth.opaque) for (const element of found) element.box = beside(element.box, edges(node.getBoundingClientRect()));
    if (truth.kind) {
      shapesOf(node).forEach((shape, index) => {
        const { clip, group, ...states } = here;
        found.push({ ...states, ...shape, node, wrapped: index > 0, whole: area(shape.box), box: meet(shape.box, clip), group: truth.lead && !index ? group : undefined });
      });
    }
    if (truth.kind !== "text") for (const child of node.children) if (child instanceof HTMLElement) visit(child, here);
  };
  visit(root, { clip: edges(origin), layer: "page", bar: "none", selected: false, disabled: false, covered: false });
  found = found.filter(({ box, whole }) => area(box) > Math.max(4, LEAST_SHOWN * whole));
  const first = (node) => found.findIndex((element) => element.node === node);
  return found.map(({ node, box, whole, wrapped, ...rest }, index) => ({
    ...rest, kind: node.truth.kind, role: node.truth.role, on: node.truth.on, cut: area(box) < 0.98 * whole, owner: first(node.truth.owner),
    continues: wrapped && found[index - 1]?.node === node ? index - 1 : -1,
    box: box.map((edge, side) => Math.round((edge - (side % 2 ? origin.top : origin.left)) * 10) / 10),
  }));
}
