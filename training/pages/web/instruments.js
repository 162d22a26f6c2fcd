// Readings, dials, tell-tales and maps.
import { between, em, maybe, pick, times, weighted, whole } from "./chance.js";
import { gears } from "./choices.js";
import { box, cardStyle, column, dimmed, group, icon, iconMaker, item, lead, line, mark, owned, row, styled, svg } from "./parts.js";
import { font, hsl, page, theme, veil, vivid } from "./theme.js";
import * as words from "./words.js";

const at = (x, y) => `position:absolute;left:${x}%;top:${y}%;translate:-50% -50%;`;

// Returns a maker of large numbers, with the unit beside, raised, under or left out.
function figureMaker(size) {
  const segmented = !page.phone && maybe(0.14), unitAt = pick(["same", "same", "small", "small", "raised", "under", "under", "none"]);
  const face = segmented ? `font-family:"DSEG7 ${pick(["Classic", "Modern"])}",monospace;font-style:${pick(["normal", "italic"])};color:${pick([theme.accent, theme.ink])}` : `font-weight:${pick([300, 400, 500, 700])};${maybe(0.2) ? `font-family:${font()}` : ""}`;
  return (label) => {
    const figure = owned(line(unitAt === "same" && !segmented ? words.amount() : maybe(0.15) ? "0" : words.number(), "value", `font-size:${size};line-height:1.15;direction:ltr;${face}`), label);
    if (unitAt === "small" || unitAt === "raised") figure.append(box(`display:inline;font:max(.4em,9px) ${page.font};margin-left:.25em;vertical-align:${unitAt === "raised" ? "top" : "baseline"}`, words.unit()));
    if (segmented && maybe(0.4)) figure.style.textShadow = `-.8em 0 ${veil(0.08)}`;
    return [figure, unitAt === "under" && owned(line(pick(["km/h", "mph", "rpm", "kW", "km", "bar"]), "unit", `font-size:.85em;${dimmed()}`), figure)];
  };
}

export function readings() {
  const across = maybe(0.25) ? 1 : whole(1, page.phone ? 3 : 4), down = across === 1 ? whole(1, 5) : whole(1, 2), large = maybe(0.8);
  const labelFirst = maybe(large ? 0.55 : 0.9), figure = figureMaker(large ? em(1.2, page.phone ? 2 : 3.4) : "1em"), symbol = maybe(0.25) && iconMaker(1.3, 2.4), named = !symbol || maybe(0.7);
  const card = maybe(0.35) ? `${cardStyle()}padding:${em(0.5, 1.2)};` : "", inner = between(0, 0.8), align = pick(["center", "center", "start", "end"]);
  const labelStyle = `font-size:${em(0.75, 1.1)};${maybe(0.65) ? dimmed() : ""}`, noted = maybe(0.12), worded = maybe(0.15), beside = !named && maybe(0.6);
  const cells = times(across * down, () => {
    const says = maybe(0.6) ? words.word() : `${words.word()} ${words.word()}`, drawn = symbol && symbol();
    const label = lead(named ? line(theme.upper ? says.toUpperCase() : says, "label", labelStyle) : drawn);
    const value = worded ? owned(line(words.value(), "value", "font-size:1.15em"), label) : figure(label);
    const note = noted && owned(line(`${words.word()} ${words.amount()}`, "detail", `font-size:.75em;${dimmed()}`), label);
    const stack = !named ? [drawn, value] : [drawn && owned(drawn, label), labelFirst ? [label, value] : [value, label]];
    return item((beside ? row : column)(`${card}align-items:${align};gap:${inner + (beside ? 0.5 : 0)}em`, stack, note));
  });
  return group(box(`display:grid;grid-template-columns:repeat(${across},1fr);gap:${(labelFirst && named && !card && maybe(0.3) ? between(0, inner + 0.2) : inner + between(0.35, 2)).toFixed(2)}em 1.3em;padding:${em(0.5, 1.5)}`, cells));
}

export function dial(size) {
  const count = whole(5, 11), step = pick([1, 10, 20, 20]), sweep = between(200, 280), numbered = size > 10 && maybe(0.7), needle = maybe(numbered ? 0.75 : 0.15);
  const angle = (share) => (share - 0.5) * sweep, ticks = (count - 1) * pick([1, 2, 5]);
  const art = [
    maybe(0.8) && `<circle r="48" fill="${pick(["none", veil(0.07), theme.ground])}" stroke="${pick([theme.accent, veil(0.4), vivid()])}" stroke-width="${between(0.4, 3.5)}"/>`,
    maybe(0.6) && `<circle r="${whole(44, 47)}" fill="none" stroke="${vivid()}" stroke-width="${whole(2, 6)}" stroke-dasharray="${whole(30, 200)} 999" transform="rotate(135)"/>`,
    maybe(0.75) && times(ticks + 1, (tick) => `<rect x="-.4" y="-47" width=".8" height="${tick % 2 ? 2.5 : 4}" transform="rotate(${angle(tick / ticks)})"/>`).join(""),
    needle && `<path d="M-1 0L0-40 1 0z" fill="${pick(["red", theme.accent])}" transform="rotate(${angle(between(0, 1))})"/><circle r="3" fill="#888"/>`,
  ];
  const scale = numbered && times(count, (index) => {
    const turn = (angle(index / (count - 1)) * Math.PI) / 180;
    return line(String(index * step), "scale", `${at(50 + 35 * Math.sin(turn), 50 - 35 * Math.cos(turn))}font-size:${size / 17}em`);
  });
  const label = maybe(0.4) && lead(line(words.word(), "label", `font-size:.85em;${dimmed()}`)), value = (!needle || maybe(0.5)) && figureMaker(`${size / (needle ? 10 : between(4, 7))}em`)(label);
  const middle = column(`${at(50, needle ? pick([72, 72, 50]) : 50)}align-items:center`, maybe(0.5) ? [label, value] : [value, label], !value && line(words.unit(), "unit", "font-size:.85em"));
  return item(box(`position:relative;flex:none;width:${size}em;height:${size}em`, svg("-50 -50 100 100", art.filter(Boolean).join(""), "position:absolute;inset:0"), scale, middle));
}

// Lamps that are not lit count as disabled.
export function tellTales() {
  const size = em(1.3, 2.4), worded = maybe(0.3), plated = maybe(0.2), unlit = pick([0, 0.3, 0.6]);
  return row(`justify-content:center;flex-wrap:wrap;gap:${em(0.8, 2.5)};padding:.6em`, times(whole(2, 8), () => {
    const colour = pick(["#f22", "#fb0", "#f80", "#2d4", "#29f"]), off = maybe(unlit);
    const lamp = worded ? line(words.word().toUpperCase(), "label", "font-weight:700") : icon(size, maybe(0.6) ? "lamp" : "any");
    const paint = off ? `color:${veil(between(0.12, 0.3))}` : plated ? `background:${colour};color:${pick(["#000", "#fff"])}` : `color:${colour}`;
    return mark(item(box(`padding:.2em;border-radius:.2em;${paint}`, lamp)), { disabled: off });
  }));
}

export function cluster(widthEm, heightEm) {
  const size = Math.min(heightEm * between(0.55, 0.8), widthEm * 0.36), figure = figureMaker(em(3, 6));
  const middle = column("align-items:center;gap:.8em", maybe(0.6) && item(column("align-items:center", figure(null))), maybe(0.6) && gears(null), maybe(0.4) && icon(em(2, 4)));
  const side = () => (maybe(0.75) ? dial(size) : readings());
  const corner = () => item(row("gap:.6em", maybe(0.5) && icon("1.3em"), maybe(0.5) ? line(words.amount(), "value") : line(`${words.word()} ${words.amount()}`, "label")));
  return column("flex:1;justify-content:space-around", maybe(0.7) && tellTales(), row("justify-content:space-around", maybe(0.85) && side(), middle, maybe(0.75) && side()), maybe(0.7) && row("justify-content:space-around", times(whole(2, 4), corner)));
}

export function map(css) {
  const dark = maybe(0.75) === theme.dark, tone = (hue, light) => hsl(hue, between(10, 55), dark ? (100 - light) * 0.9 + 6 : light);
  const point = () => `${whole(-20, 120)} ${whole(-20, 120)}`, road = dark ? hsl(215, 12, between(30, 50)) : pick(["#fff", "#fff", "#ccc"]), block = between(3, 11);
  const areas = times(whole(2, 7), () => `<path d="M${point()}Q${point()} ${point()}T${point()}z" fill="${tone(pick([120, 205, 205, 45]), 82)}"/>`);
  const streets = times(60, (index) => `<path d="M${index % 2 ? `${whole(-30, 60)} ${index * block / 2 - 30}h` : `${index * block / 2 - 30} ${whole(-30, 60)}v`}${whole(20, 120)}" stroke="${road}" stroke-width="${between(0.15, 0.8)}"/>`);
  const roads = times(whole(2, 8), () => `<path d="M${point()}Q${point()} ${point()}" fill="none" stroke="${pick([road, road, "#ec7", "#38f"])}" stroke-width="${between(0.5, 1.8)}"/>`);
  const art = svg("0 0 100 100", `${areas.join("")}<g transform="rotate(${whole(0, 90)} 50 50)">${streets.join("")}</g>${roads.join("")}`, "position:absolute;inset:0");
  art.firstChild.setAttribute("preserveAspectRatio", "xMidYMid slice");
  const names = times(whole(0, 6), (index) => line(words.word(), "body", `${at(whole(10, 90), 10 + index * 15)}font-size:${em(0.65, 0.95)};color:${dark ? "#bbb" : "#555"}`));
  const pin = maybe(0.6) && icon(em(1.6, 2.6), pick(["location", "navigation"]), `${at(whole(20, 80), whole(20, 80))}color:${vivid()}`);
  return mark(styled(box(`position:relative;overflow:hidden;background:${tone(pick([40, 215]), 93)}`, art, names, pin), css), { kind: "map", role: "symbol", clips: true });
}
