// Lists: settings, choices, things with details, and tables of values.
import { between, em, maybe, pick, times, weighted, whole } from "./chance.js";
import { gears, segments, select } from "./choices.js";
import { buttonMaker, slider, toggleMaker } from "./controls.js";
import { box, cardStyle, column, dimmed, disable, divider, group, icon, iconMaker, item, lead, line, mark, owned, picture, row, spacer, spinner, styled, text } from "./parts.js";
import { page, theme, veil } from "./theme.js";
import * as words from "./words.js";

export const heading = () =>
  line(theme.look % 5 === 0 ? words.label().toUpperCase() : words.label(), "heading", `padding:.7em 1em .3em;${[
    `color:${theme.accent};font-size:.88em;font-weight:500`, `font-size:.82em;${dimmed()}`, "font-size:1.2em;font-weight:700", `font-size:.85em;font-weight:700;${divider()}`, "font-size:1.1em", `color:${theme.accent}`,
  ][theme.look % 6]}`);

function rowStyle() {
  const apart = weighted([4, ""], [4, divider()], [1.5, `${cardStyle()}margin:${em(0.2, 0.5)} .7em;`]);
  return `flex:none;gap:${em(0.7, 1.6)};padding:${em(0.3, 1.05)} ${em(0.7, 1.4)};${apart}`;
}

function stepper(label) {
  const plate = maybe(0.5) ? `background:${veil(0.14)};border-radius:${pick(["50%", ".2em"])};padding:.3em` : "";
  const key = (family) => box(plate, owned(icon("1.15em", family), label));
  const [less, more] = maybe(0.7) ? ["dash", "add"] : ["chevron_left", "chevron_right"];
  return row(`gap:${em(0.7, 1.5)};direction:ltr`, key(less), owned(line(words.amount(), "value"), label), key(more));
}

function labelledSlider(label) {
  const ends = weighted([3, null], [4, () => line(maybe(0.5) ? words.number() : words.amount(), "scale", `font-size:.78em;${dimmed()}`)], [1.5, () => icon("1.2em")]);
  const share = between(0.1, 0.9), bar = owned(slider("", share), label), shown = owned(line(words.amount(), "value"), label), where = pick(["over", "end", "none"]);
  const track = column("flex:1;gap:.3em", where === "over" && box(`margin:0 0 ${em(0, 0.8)} ${share * 80}%`, shown), bar, where === "over" && box("height:1.6em"));
  return row("flex:1 0 45%;gap:.9em", ends && owned(ends(), label), track, ends && owned(ends(), label), where === "end" && styled(shown, "margin-inline-start:.8em"));
}

// Returns the makers of what may stand at the end of a row, with their weights.
function endings() {
  const toggle = toggleMaker(pick(["switch", "switch", "checkbox"])), button = buttonMaker();
  const valueStyle = pick(["", dimmed(), dimmed(), `color:${theme.accent}`, "font-weight:700", "font-size:1.25em"]);
  const arrow = () => icon("1.2em", page.language === "rtl" ? "chevron_left" : "chevron_right", dimmed()), arrows = maybe(0.4);
  const some = (weight) => weight * pick([0, 0.3, 1, 3]);
  return [
    [some(6) + 0.3, (label) => owned(toggle(maybe(0.5)), label)],
    [some(3), (label) => [owned(line(words.value(), "value", valueStyle), label), arrows && owned(arrow(), label)]],
    [some(2.5), (label) => arrows && owned(arrow(), label)],
    [some(0.6), (label) => owned(icon("1.3em"), label)],
    [some(0.4), () => button()], [some(0.5), stepper], [some(page.phone ? 0.3 : 1.5), segments], [some(0.9), labelledSlider],
    [some(0.3), (label) => row(`gap:1em;${cardStyle()}padding:.3em .7em`, owned(line(words.value(), "value"), label), owned(icon("1em", "chevron_down"), label))],
    [some(0.15), (label) => row("gap:3em", times(2, () => owned(toggle(maybe(0.5)), label)))],
    [some(0.5), (label) => [owned(line(pick(["On", "Off", words.amount()]), "value", valueStyle), label), owned(toggle(maybe(0.5)), label)]],
    [0.03, (label) => owned(spinner("1.4em"), label)],
  ];
}

export function settings(count = whole(2, 9)) {
  const style = rowStyle(), ends = endings(), symbol = maybe(0.35) && iconMaker(1.2, 1.9), details = pick([0, 0, 0.4, 0.7, 0.9, 1]);
  const detailStyle = `font-size:${em(0.72, 0.92)};${maybe(0.85) ? dimmed() : pick(["", `color:${theme.accent}`])}`, weight = pick([400, 400, 400, 500, 700]);
  const aligned = !page.phone && maybe(0.3) && `flex:0 0 ${em(9, 17)}`, gap = em(0, 0.3), indent = !symbol && maybe(0.12);
  const rows = times(count, () => {
    const label = lead(text(words.label(), "label", `font-weight:${weight}`)), end = weighted(...ends)(label);
    const detail = maybe(details) && owned(text(maybe(0.45) ? words.value() : words.sentence(3, maybe(0.3) ? 30 : 12), "detail", detailStyle), label);
    const under = end?.style?.flexBasis === "45%" || end?.truth?.isGroup ? maybe(page.phone ? 0.85 : 0.35) : false;
    const texts = column(`gap:${under ? ".5em" : gap};${under ? "flex:1" : aligned || "flex:0 1 auto"}`, label, detail, under && end);
    const made = item(row(style, symbol && owned(symbol(), label), indent && box("width:2em"), texts, !under && [!aligned && spacer(), end]));
    return maybe(0.08) ? disable(made) : made;
  });
  return group(column(maybe(0.2) ? `${cardStyle()}margin:.5em .8em` : "", maybe(0.12) && count > 2 ? select(rows, "list", 0) : rows));
}

export function choiceList(count = whole(1, 7)) {
  const kind = weighted([count > 1 ? 4 : 0, "radio"], [3.5, "checkbox"], [1.8, "switch"], [count > 1 ? 1.3 : 0, "tick"]), toggle = kind !== "tick" && toggleMaker(kind);
  const first = maybe(kind === "tick" ? 0.3 : 0.72), at = maybe(0.92) ? whole(0, count - 1) : -1, across = maybe(page.phone ? 0.1 : 0.25);
  const boxed = across && maybe(0.3) ? `${cardStyle()}margin:.3em;` : "";
  const style = across ? `${boxed}gap:${em(0.4, 0.9)};padding:${em(0.3, 0.8)} 1em` : `${rowStyle()}${first && maybe(0.5) ? `gap:${em(0.35, 0.8)}` : ""}`;
  const title = maybe(0.5) && heading(), details = !across && maybe(0.2), tinted = maybe(0.15), series = maybe(0.2) && words.options(count);
  const rows = times(count, (index) => {
    const on = kind === "radio" || kind === "tick" ? index === at : maybe(0.5);
    const label = owned(lead(text(series ? series[index] : words.label(), "label", on && tinted ? `color:${theme.accent}` : "")), title);
    const control = toggle ? owned(toggle(on), label) : on ? owned(icon("1.3em", "check", `color:${theme.accent}`), label) : box("width:1.3em;flex:none");
    const texts = column("", label, details && owned(text(words.sentence(2, 8), "detail", `font-size:.82em;${dimmed()}`), label));
    const made = item(row(style, first ? [control, texts] : [texts, (!across || boxed) && spacer(), control]));
    // A row's own colour says nothing that its control does not.
    return mark(maybe(0.05) ? disable(made) : made, { selected: null });
  });
  const layout = across ? pick([`display:flex;flex-wrap:wrap;column-gap:${em(0.8, 3)}`, "display:grid;grid-template-columns:1fr 1fr"]) : "";
  return column("", title, group(box(layout, rows)));
}

export function things(count = whole(3, 10)) {
  const style = rowStyle(), size = em(3, 5), lines = whole(0, 2), weight = pick([400, 400, 500, 700]), centred = lines === 0 && maybe(0.12);
  const start = weighted([4, null], [5, iconMaker(1.3, 2.5)], [1.5, () => picture(`width:${size};height:${size}`)]), often = pick([1, 1, 0.5]);
  const endStyle = `font-size:${em(0.8, 1)};${pick(["", dimmed()])}`;
  const end = !centred && weighted([4, null], [3, () => line(words.amount(), "value", endStyle)], [1.5, () => icon("1.3em", "more")], [2, () => icon("1.3em")]);
  const rows = times(count, () => {
    const label = lead(text(words.label(), "label", `font-weight:${weight}`));
    const details = times(lines, () => owned(text(maybe(0.4) ? words.amount() : words.sentence(2, 7), "detail", `font-size:.83em;${dimmed()}`), label));
    return item(row(style + (centred ? "justify-content:center" : ""), start && owned(start(), label), column("gap:.12em", label, details), end && maybe(often) && [spacer(), owned(end(), label)]));
  });
  return group(column("", select(rows, "list", page.phone ? 0.75 : 0.35)));
}

export function table(count = whole(2, 8)) {
  const manner = weighted([4, "apart"], [4, "columns"], [1, "inward"], [1.5, "inline"], [1.5, "ragged"]), colon = manner === "inline" || maybe(0.3) ? ":" : "";
  const [labelStyle, valueStyle] = pick([["", ""], [dimmed(), ""], ["", dimmed()], ["font-weight:700", ""], ["", `color:${theme.accent}`], [dimmed(), `font-size:${em(1.2, 2.2)}`]]);
  const style = `gap:${em(1.3, 2.5)};padding:${em(0.1, 0.7)} 1em;${maybe(0.3) ? divider() : ""}`, width = em(8, 14), symbol = maybe(0.15) && iconMaker(1.1, 1.5), extra = maybe(0.15);
  return group(column("", times(count, () => {
    const name = (maybe(0.5) ? words.word() : `${words.word()} ${words.word().toLowerCase()}`) + colon;
    if (manner === "inline") return item(row(style, lead(line(`${name} ${words.value()}`, "label"))));
    const label = lead(line(name, "label", `${labelStyle};${manner === "columns" || manner === "inward" ? `min-width:${width}` : ""};${manner === "inward" ? "text-align:end" : ""}`));
    const shown = () => owned(line(maybe(0.5) ? words.amount() : words.value(), "value", valueStyle + (extra ? ";min-width:5em" : "")), label);
    const value = maybe(0.015) ? gears(label) : maybe(0.93) && [shown(), extra && shown()];
    return item(row(style, symbol && owned(symbol(), label), label, manner === "apart" && spacer(), value));
  })));
}
