// Colours, type and grounds.
import { between, em, maybe, pick, times, weighted, whole } from "./chance.js";

// What holds for the page being drawn, and the theme of the part being drawn.
export const page = {};
export const theme = {};
export const assets = {};

const FONTS = [
  [9, "Roboto"], [2, "Inter"], [2, "Open Sans"], [2, "Liberation Sans"], [2, "Noto Sans"],
  [1.5, "DejaVu Sans"], [1.5, "Noto Sans CJK SC"], [1, "Lato"], [1, "Roboto Condensed"], [0.6, "Play"],
  [0.5, "Jura"], [0.5, "Quicksand"], [0.5, "Cabin"], [0.5, "URW Gothic"], [0.3, "Liberation Serif"],
  [0.3, "DejaVu Sans Mono"],
];

export const hsl = (hue, saturation, light, alpha = 1) =>
  `hsl(${hue | 0} ${saturation | 0}% ${light | 0}% / ${alpha.toFixed(2)})`;
export const vivid = () => hsl(between(0, 360), between(50, 100), between(38, 62));
export const font = () => `"${weighted(...FONTS.filter(([, name]) => assets.fonts?.includes(name) ?? true))}","Noto Sans CJK SC",sans-serif`;
// The ink at a given strength, for fills that suit any ground.
export const veil = (alpha) => hsl(0, 0, theme.dark ? 100 : 0, alpha);

export function newTheme(dark) {
  const hue = between(0, 360), tint = weighted([6, 0], [3, between(5, 25)], [1.7, between(30, 90)]);
  const light = dark ? weighted([2.5, 0], [5, between(4, 20)], [1.2, between(20, 42)]) : weighted([3, 100], [4, between(92, 99)], [1, between(76, 92)]);
  const accentHue = weighted([3, between(170, 230)], [1.5, between(0, 35)], [5, between(0, 360)]);
  const accentLight = dark ? between(45, 78) : between(30, 55), plain = maybe(0.08);
  const brightHue = accentHue > 35 && accentHue < 190;
  return {
    dark, hue, accentHue,
    ground: hsl(hue, tint, light),
    surface: hsl(hue, tint, dark ? light + between(5, 16) : light > 97 && maybe(0.5) ? between(91, 97) : 100),
    ink: dark ? (maybe(0.09) ? hsl(accentHue + pick([0, 0, 150]), 90, 58) : hsl(hue, 8, between(78, 104))) : hsl(hue, 8, between(0, 27)),
    accent: plain ? hsl(0, 0, dark ? 92 : 12) : hsl(accentHue, between(50, 100), accentLight),
    onAccent: (plain ? dark : accentLight > (brightHue ? 47 : 66)) ? "#111" : "#fff",
    dim: between(0.48, 0.8), faded: between(0.22, 0.42), line: between(0.08, 0.3),
    radius: pick(["0", em(0.1, 0.3), em(0.3, 0.9), em(0.3, 0.9)]),
    glossy: !page.phone && maybe(0.25), upper: maybe(0.3), look: whole(0, 1e6),
  };
}

// Draws a part in another theme.
export function within(other, draw) {
  const before = { ...theme };
  Object.assign(theme, other);
  const part = draw();
  Object.assign(theme, before);
  return part;
}

export const barTheme = () =>
  weighted(
    [4, { ...theme }],
    [2, { ...theme, ground: theme.surface }],
    [page.phone ? 4 : 1, { ...theme, dark: true, ground: hsl(theme.accentHue, between(40, 90), between(24, 46)), ink: "#fff", accent: maybe(0.7) ? "#fff" : hsl(between(30, 180), 95, 65), onAccent: "#111" }],
    [1, newTheme(maybe(0.7))],
  );

export function photo() {
  if (!assets.photos.length) return `conic-gradient(${times(5, vivid)})`;
  return `url(${pick(assets.photos)}) ${whole(0, 100)}% ${whole(0, 100)}%/${maybe(0.6) ? "cover" : `${whole(150, 400)}%`}`;
}

export const gloss = (colour) =>
  theme.glossy ? `linear-gradient(#ffffff48,#ffffff10 48%,#00000010 52%,#00000040),${colour}` : colour;

export function ground() {
  const shade = () => hsl(theme.hue + between(-40, 40), between(10, 90), theme.dark ? between(8, 38) : between(72, 95));
  const wash = hsl(0, 0, theme.dark ? 0 : 100, theme.dark ? between(0.25, 0.75) : between(0.55, 0.85));
  const rich = page.phone ? 0.22 : 0.8;
  return weighted(
    [6, theme.ground],
    [1.5 * rich, `linear-gradient(${whole(0, 360)}deg,${theme.ground},${shade()}${maybe(0.5) ? `,${theme.ground}` : ""})`],
    [1.2 * rich, `radial-gradient(at ${whole(10, 90)}% ${whole(10, 90)}%,${shade()},${theme.ground} ${whole(40, 100)}%)`],
    [1.6 * rich, `linear-gradient(${wash},${wash}),${photo()}`],
    [0.3 * rich, `repeating-linear-gradient(${pick([0, 45, 60])}deg,${veil(0.07)} 0 2px,#0000 2px ${whole(4, 40)}px),${theme.ground}`],
  );
}
