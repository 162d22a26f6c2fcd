// What fills a pane: forms, tiles, players, messages, and the choice among all blocks.
import { between, em, maybe, pick, times, weighted, whole } from "./chance.js";
import { pageDots, pickers, segments, select, tabs } from "./choices.js";
import { buttonMaker, fieldMaker, slider } from "./controls.js";
import { dial, map, readings, tellTales } from "./instruments.js";
import { choiceList, heading, settings, table, things } from "./lists.js";
import { box, cardStyle, column, dimmed, disable, group, icon, iconMaker, item, lead, line, owned, picture, row, spacer, spinner, styled, text } from "./parts.js";
import { gloss, page, theme, veil, vivid } from "./theme.js";
import * as words from "./words.js";

export const paragraph = (most = 40) => text(words.sentence(4, most), "body", `padding:.5em 1.1em;font-size:${em(0.85, 1)};line-height:${between(1.15, 1.55)};${maybe(0.4) ? dimmed() : ""}`);

export function form(count = whole(1, 4)) {
  const field = fieldMaker();
  return group(column(`gap:${em(0.6, 1.6)};padding:.7em 1.1em;max-width:${em(24, 50)}`, times(count, () => field())));
}

export function buttons(count = whole(1, 3)) {
  const first = buttonMaker(), rest = maybe(0.5) ? first : buttonMaker(), stacked = maybe(page.phone ? 0.55 : 0.15);
  const made = times(count, (index) => (index === (stacked ? 0 : count - 1) ? first : rest)());
  const wide = !stacked && maybe(0.3);
  return group((stacked ? column : row)(`gap:${em(0.5, 1.5)};padding:.7em 1.1em;justify-content:${pick(["start", "center", "end", "space-between"])}`, made.map((one) => (wide ? styled(one, "flex:1") : one))));
}

export function tiles() {
  const across = whole(2, page.phone ? 4 : 6), down = whole(1, 3), sideways = across < 4 && maybe(0.3), big = !sideways && (!page.phone || across < 3) && maybe(0.4);
  const size = em(4, 6.5), symbol = maybe(0.15) ? () => picture(`width:${size};height:${size}`) : big ? iconMaker(3, 7.5) : iconMaker(1.6, 3), coloured = maybe(0.12);
  const card = maybe(0.5) ? cardStyle() : "", details = maybe(0.3), captionFirst = card && maybe(0.15), align = sideways || maybe(0.75) ? "center" : "start";
  const captionStyle = `font-size:${em(0.75, big ? 1.3 : 1)};text-align:${sideways ? "start" : align}`, style = `align-items:${align};gap:${em(0.3, 0.9)};padding:${em(0.4, big ? 1.8 : 0.9)} .6em;${card}`;
  const cells = times(across * down - whole(0, down - 1), () => {
    const label = lead(text(maybe(0.7) ? words.word() : `${words.word()} ${words.word()}`, "label", captionStyle)), drawn = owned(symbol(), label);
    const texts = column(`align-items:${sideways ? "start" : align};gap:.2em`, label, details && owned(text(words.value(), "detail", `font-size:.78em;${dimmed()}`), label));
    const tile = item((sideways ? row : column)(style + (coloured ? `background:${gloss(vivid())};color:#fff` : ""), captionFirst ? [texts, drawn] : [drawn, texts]));
    return maybe(0.03) ? disable(tile) : tile;
  });
  return group(box(`display:grid;grid-template-columns:repeat(${across},minmax(0,1fr));gap:${em(0.4, 1.2)};padding:.8em`, select(cells, "tiles", coloured ? 1 : 0.55)));
}

export function toolbar(families = times(whole(3, 7), () => "any")) {
  const size = em(1.3, 2.3), plate = maybe(0.3) ? `padding:.5em;border-radius:${pick(["50%", theme.radius])};background:${gloss(veil(0.14))}` : "";
  return row(`justify-content:${pick(["center", "space-around", "space-between"])};gap:${em(1.2, 3)};padding:.6em 1.2em`, families.map((family) => item(box(plate, icon(size, family)))).map((key) => (maybe(0.15) ? disable(key) : key)));
}

function player() {
  const song = lead(text(words.label(), "label", `font-size:${em(1.1, 1.9)};font-weight:${pick([400, 700])}`)), size = em(6, 11), align = page.phone ? pick(["center", "start"]) : "start";
  const about = item(column(`gap:.3em;align-items:${align}`, song, times(whole(1, 2), () => owned(text(words.label(), "detail", dimmed()), song))));
  const time = () => line(`${whole(0, 9)}:${whole(10, 59)}`, "value", "font-size:.85em");
  const progress = maybe(0.5) ? row("gap:1em", time(), slider("flex:1"), time()) : column("gap:.3em", slider(""), row("", time(), spacer(), time()));
  const keys = toolbar([maybe(0.5) && "shuffle", "previous", pick(["play", "pause"]), "next", maybe(0.5) && "repeat"].filter(Boolean));
  return column("gap:1em;padding:1em", (page.phone ? column : row)("gap:1.5em;align-items:center", maybe(0.8) && picture(`width:${size};height:${size}`), about), progress, keys);
}

function message() {
  const size = em(6, 14), art = weighted([4, picture(`width:${size};height:${size}`)], [2, icon(em(3, 6), "any", `color:${pick([theme.accent, veil(0.4)])}`)], [1.5, spinner(em(2, 3.5))], [1, null]);
  const headline = maybe(0.75) && text(words.label(), "heading", `font-size:${em(1.2, 2)};font-weight:${pick([400, 700])}`);
  return column(`flex:1 0 auto;align-items:center;justify-content:center;text-align:center;gap:${em(0.5, 1.5)};padding:1em`, art, headline, maybe(0.8) && paragraph(18), maybe(0.3) && pageDots(), maybe(0.6) && styled(buttons(whole(1, 2)), "align-self:stretch;justify-content:center"));
}

function card() {
  const title = lead(text(words.label(), "heading", `padding:.6em 1em .2em;font-size:${em(1, 1.3)};font-weight:${pick([400, 700])}`));
  const inside = weighted([3, paragraph], [2, () => table(whole(1, 3))], [2, readings], [1, () => picture("height:7em;margin:.5em 1em")], [1, () => settings(whole(1, 2))]);
  return item(column(`flex:1 0 auto;margin:.6em .8em;padding-bottom:.5em;${cardStyle()}`, title, inside(), maybe(0.3) && buttons(whole(1, 2))));
}

function chart() {
  const bars = times(whole(5, 9), (index) => column("align-items:center;gap:.3em", box(`width:1.1em;height:${em(0.5, 6)};background:${theme.accent}`), line(String(index + 1), "scale", `font-size:.75em;${dimmed()}`)));
  return row("align-items:end;justify-content:space-around;padding:1em", bars);
}

const labelledSegments = () => {
  const label = maybe(0.7) && line(words.label(), "label");
  return item(column("gap:.5em;padding:.6em 1em", label, styled(segments(label), "align-self:start")));
};

// Returns the blocks of one pane. Most panes keep to one kind, as real ones do.
export function blocks() {
  const kinds = [
    [10, settings], [6, choiceList], [5, things], [4, table], [4, readings], [3.5, form], [3, tiles], [2, buttons], [2, paragraph], [2, card], [2, message], [1.2, player],
    [1.2, labelledSegments], [0.6, pickers], [0.6, toolbar], [0.4, chart], [0.4, tabs], [0.6, () => map(`height:${em(9, 22)};flex:none`)], [0.6, () => picture(`height:${em(6, 12)};margin:.6em`)],
    [page.phone ? 0.1 : 0.6, tellTales], [0.5, () => row("justify-content:space-around;padding:.5em", times(page.phone ? 1 : 2, () => dial(between(8, 14))))],
  ];
  if (maybe(0.08)) return [];
  const main = weighted(...kinds), headed = maybe(0.35);
  return times(weighted([3, 1], [3, 2], [2, 3], [2, 5]), (index) => {
    const block = index === 0 || (maybe(0.5) && main !== message && main !== player) ? main : weighted(...kinds);
    return [headed && [settings, things, table, tiles].includes(block) && heading(), styled(block(), `flex-shrink:0;${maybe(0.12) ? `margin:${em(0, 3)} ${page.phone ? 0 : whole(0, 30)}% ${em(0, 3)} ${page.phone ? 0 : whole(0, 30)}%` : ""}`)];
  });
}
