// Things of which one is selected: tabs, segments, side navigation, pickers and gears.
import { between, em, maybe, pick, times, weighted, whole } from "./chance.js";
import { box, column, dimmed, disable, divider, group, icon, iconMaker, item, lead, line, mark, owned, row, styled } from "./parts.js";
import { gloss, hsl, page, theme, veil } from "./theme.js";
import * as words from "./words.js";

// Returns the styles [selected, other] of one way to show a selection.
export function selectionLook(manner) {
  const { accent, onAccent } = theme, rest = pick(["", dimmed()]), round = `border-radius:${pick([theme.radius, "2em", "0"])};`;
  const tint = hsl(theme.accentHue, between(50, 95), 55, between(0.18, 0.45)), coloured = pick(["", `color:${accent};`]), bold = maybe(0.3) ? "font-weight:700;" : "";
  const plate = maybe(0.4) ? `background:${gloss(veil(0.1))};${round}` : "";
  const looks = {
    colour: [`color:${accent};${bold}`, accent.includes(" 0% ") ? "opacity:.5" : rest],
    bright: [`${bold}${maybe(0.2) ? "font-size:1.2em" : ""}`, `opacity:${between(0.35, 0.62)}`],
    underline: [`${coloured}${bold}background:linear-gradient(${accent},${accent}) bottom/${pick(["100%", "100%", "60%", "1.4em"])} ${em(0.12, 0.25)} no-repeat`, rest],
    fill: [`background:${gloss(accent)};color:${onAccent};${round}`, plate],
    tint: [`background:${tint};${coloured}${round}`, rest],
    grey: [`background:${veil(between(0.13, 0.35))};${coloured}${round}`, rest],
    raised: [`background:${theme.dark ? "#eee" : "#fff"};color:#111;box-shadow:0 .05em .3em #0007;${round}`, rest],
    frame: [`box-shadow:inset 0 0 0 ${em(0.1, 0.2)} ${accent};${coloured}${round}`, plate],
    glow: [`background:${pick([`radial-gradient(closest-side,${accent},#0000)`, `linear-gradient(${pick([0, 90, 270])}deg,${accent},#0000)`])}`, ""],
    white: [`color:${theme.dark ? "#fff" : "#000"};${pick(["", `border-block:2px solid ${veil(0.8)}`])}`, `color:${accent}`],
    edge: [`box-shadow:inset ${em(0.2, 0.35)} 0 ${accent};${coloured}background:${pick(["none", veil(0.1)])}`, rest],
  };
  const weights = {
    tabs: { underline: 8, colour: 2, bright: 1, fill: 1.5, tint: 0.5, grey: 0.5, glow: 0.5, frame: 0.3 },
    bottom: { colour: 6, bright: 2, fill: 1, tint: 1, grey: 1, glow: 0.5, underline: 0.7 },
    segments: { fill: 6, tint: 1, grey: 1.5, raised: 1.5, frame: 1 },
    list: { colour: 4.5, white: 0.4, fill: 3.5, tint: 2, grey: 3, frame: 1.5, glow: 1.2, edge: 1.5, bright: 0.5, raised: 0.4 },
    tiles: { fill: 3, tint: 1, grey: 1, frame: 3, glow: 1.5, colour: 1 },
  }[manner];
  return looks[weighted(...Object.entries(weights).map(([name, weight]) => [weight, name]))];
}

// Selects one of the cells, or with the chance `none` leaves them all alike.
export function select(cells, manner, none = 0.08) {
  const [chosen, other] = selectionLook(manner), at = maybe(none) ? -1 : whole(0, Math.min(cells.length - 1, 6));
  // Material's bars and rails put a pill behind the icon alone.
  if (at >= 0 && cells[at].style.flexDirection === "column" && cells[at].firstChild.truth?.kind === "icon" && maybe(0.2)) {
    const pill = box(`padding:.15em .9em;border-radius:1em;background:${hsl(theme.accentHue, between(10, 70), 55, between(0.25, 0.5))}`);
    pill.append(cells[at].firstChild);
    cells[at].prepend(pill);
    return cells.map((cell, index) => mark(cell, { selected: index === at }));
  }
  return cells.map((cell, index) => (at < 0 ? cell : mark(styled(cell, index === at ? chosen : other), { selected: index === at })));
}

function cellMaker(direction, css, { captions = true, icons = false, owner = null } = {}) {
  const size = em(1.3, captions ? 1.9 : 2.3), symbol = maybe(0.85) ? () => icon(size) : iconMaker(1.4, 2);
  const small = icons && direction === column ? `font-size:${em(0.68, 0.95)}` : "";
  return (says) => {
    const caption = captions && owned(lead(line(says, "option", small)), owner);
    return item(direction(`align-items:center;gap:${direction === row ? 0.8 : 0.25}em;${css}`, icons && (caption ? owned(symbol(), caption) : lead(symbol())), caption));
  };
}

export function tabs() {
  const icons = maybe(0.22), stretch = page.phone ? maybe(0.7) : maybe(0.35);
  const cell = cellMaker(pick([row, column]), `justify-content:center;padding:${em(0.45, 1.1)} ${em(0.45, 1.6)};${stretch ? "flex:1" : ""}`, { icons, captions: !icons || maybe(0.7) });
  const cells = select(times(whole(2, page.phone ? 4 : 6), () => cell(theme.upper ? words.word().toUpperCase() : words.word())), "tabs", 0.02);
  return mark(group(row(`flex:none;font-size:${em(0.85, 1.1)};font-weight:${pick([400, 500])};${maybe(0.4) ? divider() : ""}`, cells)), { bar: "tabs" });
}

export function bottomTabs() {
  const icons = maybe(0.9), cell = cellMaker(column, `flex:1;padding:${em(0.35, 0.7)} 0`, { icons, captions: !icons || maybe(0.75) });
  const cells = select(times(whole(3, page.phone ? 5 : 7), () => cell(words.word())), "bottom", page.phone ? 0.03 : 0.25);
  return mark(group(row(`flex:none;border-top:1px solid ${veil(theme.line)}`, cells)), { bar: "tabs" });
}

export function sideNavigation(rail = maybe(0.4)) {
  const cell = rail
    ? cellMaker(column, `padding:${em(0.5, 1)} ${em(0.6, 1.2)}`, { icons: true, captions: maybe(0.4) })
    : cellMaker(row, `padding:${em(0.5, 1.1)} ${em(0.8, 1.8)};min-width:${em(8, 14)};${maybe(0.3) ? divider() : ""}`, { icons: maybe(0.55) });
  const cells = select(times(whole(3, 9), () => cell(maybe(0.6) || rail ? words.word() : `${words.word()} ${words.word()}`)), "list", rail ? 0.25 : 0.08);
  return mark(group(column(`flex:none;padding:${em(0, 1)} ${em(0, 0.6)};justify-content:${rail ? pick(["start", "space-around"]) : "start"}`, cells)), { bar: "side" });
}

export function segments(owner) {
  const joined = maybe(0.6), count = whole(2, page.phone ? 3 : 5), edge = `border:1px solid ${veil(0.35)};`, fill = `background:${veil(between(0.07, 0.18))};`;
  const plate = `${pick([edge, fill, fill])}border-radius:${pick([theme.radius, "2em"])};`;
  const cell = cellMaker(row, `justify-content:center;padding:${em(0.3, 0.65)} ${em(0.7, 1.3)};min-width:${em(2, page.phone ? 4 : 7)};${joined ? "" : plate}`, { owner });
  const cells = select(words.options(count).map(cell), "segments", 0.06);
  const spare = cells.find((one) => !one.truth.selected);
  if (count > 2 && maybe(0.06)) disable(spare);
  return group(row(`flex:none;align-self:${pick(["center", "start"])};font-size:${em(0.85, 1)};${joined ? `${plate}overflow:hidden` : `gap:${em(0.4, 1)}`}`, cells));
}

export function gears(owner) {
  const cell = cellMaker(row, `padding:.1em ${em(0.5, 0.8)}`, { owner });
  const cells = select([...pick(["PRND", "PRND", "RND", "PRNDS"])].map(cell), pick(["bottom", "bottom", "segments"]), 0.03);
  return group(pick([row, row, row, column])(`font-size:${em(1.1, 2)};font-weight:${pick([400, 700])}`, cells));
}

export function pickers() {
  const reach = whole(1, 2), gap = em(0.3, 0.8), captioned = maybe(0.6);
  const chosen = `font-size:${em(1, 1.5)};${pick([`background:${veil(0.14)};border-radius:.3em`, `border-block:2px solid ${theme.accent}`, ""])}`;
  return row(`justify-content:center;gap:${em(1.5, 6)}`, times(whole(2, 3), () => {
    const label = captioned && line(words.word(), "label", dimmed()), from = whole(0, 50), cell = cellMaker(row, `padding:${gap} 1em`, { owner: label });
    const cells = times(2 * reach + 1, (index) => mark(styled(cell(String(from + index).padStart(2, "0")), index === reach ? chosen : `opacity:${0.55 - 0.13 * Math.abs(index - reach)}`), { selected: index === reach }));
    return column("align-items:center;gap:.4em", label, group(column("align-items:center", cells)));
  }));
}

export const pageDots = () => {
  const count = whole(3, 6), at = whole(0, count - 1), size = em(0.3, 0.55);
  return row("justify-content:center;gap:.5em;padding:.5em", times(count, (index) => box(`width:${size};height:${size};border-radius:50%;background:${index === at ? theme.accent : veil(0.3)}`)));
};
