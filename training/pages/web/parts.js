// The smallest parts of a page. `truth` on a node is what the networks must learn of it.
import { between, em, maybe, pick, times, weighted, whole } from "./chance.js";
import { assets, gloss, hsl, photo, theme, veil, vivid } from "./theme.js";

export function box(css, ...children) {
  const node = document.createElement("div");
  node.style.cssText = css;
  node.append(...children.flat(3).filter(Boolean));
  return node;
}

export const styled = (node, css) => ((node.style.cssText += `;${css}`), node);
export const mark = (node, truth) => ((node.truth = { ...node.truth, ...truth }), node);
export const row = (css, ...children) => box(`display:flex;align-items:center;${css}`, ...children);
export const column = (css, ...children) => box(`display:flex;flex-direction:column;${css}`, ...children);
export const spacer = () => box("flex:1 0 1.3em");
// A row, card or tile: the things in it belong together.
export const item = (node) => mark(node, { isItem: true });
// Alike things side by side or in a list. Each item's `lead` is one member.
export const group = (node) => mark(node, { isGroup: true });
export const lead = (node) => mark(node, { lead: true });
export const owned = (node, owner) => node && mark(node, { owner });
export const dimmed = () => `opacity:${theme.dim};`;
export const disable = (node) => mark(styled(node, `opacity:${theme.faded};filter:grayscale(${pick([0, 1, 1])})`), { disabled: true });

export const text = (words, role, css = "") => mark(box(css, words), { kind: "text", role });
export const line = (words, role, css = "") => text(words, role, `white-space:nowrap;flex:none;${css}`);

export function svg(viewBox, body, css) {
  const node = box(`flex:none;line-height:0;${css}`);
  node.innerHTML = `<svg viewBox="${viewBox}" width="100%" height="100%" fill="currentColor">${body}</svg>`;
  return node;
}

// `family` is "any", "coloured", or a class of the icon namer such as "chevron_right".
export function icon(size, family = "any", css = "") {
  const [viewBox, body] = pick(assets.icons[family] ?? assets.icons.any);
  return mark(svg(viewBox, body, `width:${size};height:${size};${css}`), { kind: "icon", role: family === "check" ? "tick" : "symbol" });
}

// An icon on a coloured plate, as launchers and avatars have.
export function badge(size, radius) {
  const fill = weighted([4, vivid()], [2, `linear-gradient(${vivid()},${vivid()})`], [1, "#fff"], [1, photo()]);
  const symbol = fill.startsWith("url") ? null : icon("62%", fill === "#fff" || maybe(0.2) ? "coloured" : "any", "color:#fff");
  if (symbol) symbol.truth = undefined;
  const plate = row(`flex:none;justify-content:center;width:${size};height:${size};border-radius:${radius};background:${fill}`, symbol);
  return mark(plate, { kind: "icon", role: "symbol" });
}

// Returns a maker of icons in one manner, as one list has them.
export function iconMaker(low, high) {
  const size = em(low, high), radius = pick(["50%", "22%"]);
  return weighted(
    [5, () => icon(size)], [2, () => icon(size, "any", `color:${theme.accent}`)], [1, () => icon(size, "any", `color:${vivid()}`)],
    [1.5, () => icon(size, "coloured")], [2.5, () => badge(`calc(${size} * 1.2)`, radius)],
  );
}

export function picture(css) {
  const art = maybe(0.35) && icon("80%", "coloured");
  if (art) art.truth = undefined;
  const fill = art ? pick(["none", vivid()]) : photo();
  return mark(row(`flex:none;justify-content:center;background:${fill};border-radius:${theme.radius};${css}`, art), { kind: "picture", role: "symbol" });
}

export function spinner(size) {
  const arc = `<circle cx="12" cy="12" r="10" fill="none" stroke="currentColor" stroke-width="${between(1.5, 3)}"`;
  const body = maybe(0.7)
    ? `${arc} stroke-dasharray="${whole(22, 52)} 99" transform="rotate(${whole(0, 360)} 12 12)"/>${maybe(0.3) ? `${arc} opacity=".2"/>` : ""}`
    : times(10, (spoke) => `<rect x="11" y="1" width="2" height="6" rx="1" opacity="${0.15 + spoke / 12}" transform="rotate(${spoke * 36} 12 12)"/>`).join("");
  return mark(svg("0 0 24 24", body, `width:${size};height:${size};color:${theme.accent}`), { kind: "spinner", role: "symbol" });
}

// Returns the style of a card, or of none.
export const cardStyle = () =>
  `border-radius:${theme.radius};` +
  weighted(
    [4, `background:${gloss(theme.surface)};`], [2, `background:${gloss(veil(between(0.06, 0.2)))};`],
    [2, `background:${theme.surface};box-shadow:0 .1em .4em #0005;`], [2, `border:1px solid ${veil(between(0.15, 0.6))};`],
    [0.5, `border:2px solid ${theme.accent};`], [0.7, `background:${gloss(hsl(theme.accentHue, 55, theme.dark ? 26 : 86))};`],
  );
export const divider = () => `border-bottom:1px solid ${veil(theme.line)};`;
