// Switches, checkboxes, radio buttons, sliders, buttons and fields.
import { between, em, maybe, pick, weighted, whole } from "./chance.js";
import { box, cardStyle, column, dimmed, disable, icon, item, lead, line, mark, owned, row, spacer, styled, svg } from "./parts.js";
import { assets, gloss, hsl, page, theme, veil } from "./theme.js";
import * as words from "./words.js";

const TICK = '<path d="M5 12.5l4.6 4.6L19.500 7" fill="none" stroke="currentColor" stroke-width="3"/>';
const grey = (low, high) => hsl(0, 0, between(low, high));

function kitMaker(kind, height) {
  const kits = Object.keys(assets.controls[`${kind}_on`] ?? {}).filter((kit) => kit.endsWith(theme.dark ? "dark" : "light") && assets.controls[`${kind}_off`][kit]);
  if (!kits.length) return null;
  const kit = pick(kits), which = whole(0, 99);
  return (on) => {
    const sprites = assets.controls[`${kind}_${on ? "on" : "off"}`][kit], [url, ratio] = sprites[which % sprites.length];
    return box(`height:${height}em;width:${height * ratio}em;background:url(${url}) 0 0/100% 100%;${page.mirrorsSwitches && kind === "switch" ? "scale:-1 1" : ""}`);
  };
}

function switchMaker() {
  const height = between(1.1, 1.9), width = height * between(1.6, 2.3), { accent, onAccent, dark } = theme;
  const manner = weighted([5.5, "thin"], [4, "filled"], [2.5, "outlined"], [0.7, "ring"], [1.3, "worded"]);
  const round = manner === "worded" ? pick(["0", ".15em", "9em"]) : maybe(0.93) ? "9em" : ".2em";
  const offTrack = maybe(0.08) ? grey(85, 98) : dark ? grey(22, 48) : grey(66, 90), offKnob = dark && maybe(0.6) ? grey(55, 80) : maybe(0.08) ? grey(15, 50) : grey(90, 104);
  const onKnob = maybe(0.75) && accent !== hsl(0, 0, 92) ? "#fff" : onAccent, inset = between(0.06, 0.16), ticked = maybe(0.15), wide = manner === "worded" ? 1.45 : 1;
  const faint = between(0.15, 0.38), inKnob = maybe(0.5) && round !== "9em";
  return (on) => {
    const knob = height * (manner === "thin" ? 1 : manner === "outlined" && !on ? 0.5 : manner === "ring" ? 0.55 : 1 - 2 * inset);
    const [track, fill] = {
      thin: [`top:16%;bottom:16%;background:${on ? accent : dark ? "#fff" : "#000"};opacity:${on ? 0.5 : faint}`, on ? accent : offKnob],
      outlined: [on ? `background:${accent}` : `background:${veil(0.1)};border:.12em solid ${veil(0.5)}`, on ? onAccent : veil(0.5)],
      ring: [`border:.12em solid ${on ? accent : veil(0.6)}`, on ? accent : veil(0.6)],
    }[manner] ?? (inKnob ? [`background:${offTrack}`, on ? accent : grey(45, 65)] : [`background:${gloss(on ? accent : offTrack)}`, on ? onKnob : offKnob]);
    const margin = (height - knob) / 2, right = on !== page.mirrorsSwitches, knobWidth = inKnob ? width * wide * 0.5 : knob;
    const says = manner === "worded" && row(`position:absolute;inset:0 .6em;font-size:${height * 0.48}em;direction:ltr;color:${on ? onAccent : "#eee"};justify-content:${right === inKnob ? "end" : "start"}`, on ? "ON" : "OFF");
    return box(`position:relative;width:${width * wide}em;height:${height}em`,
      box(`position:absolute;inset:0;border-radius:${round};${track}`),
      box(`position:absolute;top:${margin}em;${right ? "right" : "left"}:${margin}em;width:${knobWidth}em;height:${knob}em;border-radius:${round};background:${fill};box-shadow:0 .05em .15em #0006`,
        ticked && on && manner !== "thin" && svg("0 0 24 24", TICK, `padding:18%;color:${accent}`)),
      says);
  };
}

function checkboxMaker() {
  const size = em(0.95, 1.7), round = pick(["0", "12%", "12%", "25%", "50%"]), edge = `${em(0.07, 0.15)} solid ${maybe(0.2) ? theme.accent : veil(between(0.45, 0.95))}`;
  const filled = maybe(0.65), well = maybe(0.2) ? gloss(maybe(0.5) ? "#eee" : veil(0.15)) : "none", { accent, onAccent } = theme;
  return (on) => box(`width:${size};height:${size};border-radius:${round};${on && filled ? `background:${accent}` : `border:${edge};background:${well}`}`,
    on && svg("0 0 24 24", TICK, `color:${filled ? onAccent : accent}`));
}

function radioMaker() {
  const size = em(0.9, 1.6), edge = em(0.07, 0.14), off = veil(between(0.45, 0.95)), dot = whole(42, 72), { accent, onAccent } = theme;
  const filled = maybe(0.15), ring = maybe(0.75) ? accent : off, well = maybe(0.15) ? gloss(veil(0.2)) : "none";
  return (on) => row(`justify-content:center;width:${size};height:${size};border-radius:50%;border:${edge} solid ${on ? ring : off};background:${on && filled ? accent : well}`,
    on && box(`width:${dot}%;height:${dot}%;border-radius:50%;background:${filled ? onAccent : accent}`));
}

// Returns a maker of one kind of control in one manner.
export function toggleMaker(kind) {
  const fromKit = maybe(0.3) && kitMaker(kind, kind === "switch" ? between(1.2, 1.9) : between(1, 1.5));
  const draw = fromKit || { switch: switchMaker, checkbox: checkboxMaker, radio: radioMaker }[kind]();
  return (on) => mark(styled(draw(on), "flex:none"), { kind, role: "symbol", on });
}

export function slider(css, share = between(0, 1)) {
  const thick = between(0.12, maybe(0.7) ? 0.35 : 1), knob = maybe(0.75) ? Math.max(thick, between(0.7, 1.4)) : 0, round = pick(["0", "1em"]);
  return mark(row(`height:${Math.max(knob, thick, 0.7)}em;${css}`,
    box(`flex:${share};height:${thick}em;border-radius:${round};background:${theme.accent}`),
    box(`width:${knob}em;height:${knob}em;border-radius:50%;background:${pick([theme.accent, "#fff"])};box-shadow:0 0 .15em #0008`),
    box(`flex:${1 - share};height:${thick}em;border-radius:${round};background:${veil(0.25)}`)), { kind: "slider", role: "symbol" });
}

// Returns a maker of buttons. Grey ones that are enabled keep their dark text.
export function buttonMaker(manner = weighted([5, "filled"], [2, "outlined"], [2, "text"], [2.5, "grey"])) {
  const shape = `justify-content:center;gap:.5em;flex:none;padding:${em(0.4, 0.95)} ${em(0.8, 2.2)};border-radius:${maybe(0.35) ? "9em" : theme.radius};font-weight:${pick([400, 500, 700])};`;
  const paint = {
    filled: `background:${gloss(theme.accent)};color:${theme.onAccent}`, text: `color:${theme.accent}`,
    outlined: `border:1px solid ${pick([theme.accent, veil(0.5)])};color:${pick([theme.accent, theme.ink])}`, grey: `background:${gloss(veil(between(0.08, 0.25)))}`,
  }[manner];
  return (disabled = maybe(0.18), says = words.action()) => {
    const caption = lead(line(theme.upper ? says.toUpperCase() : says, "button"));
    const button = item(row(shape + paint, maybe(0.12) && owned(icon("1.2em"), caption), caption));
    if (!disabled) return button;
    if (maybe(0.4)) return disable(button);
    const washed = manner === "filled" && maybe(0.3);
    const fill = manner === "text" ? "none" : veil(washed ? between(0.18, 0.3) : between(0.06, 0.16));
    return mark(styled(button, `background:${fill};border-color:${veil(0.15)};color:${washed && !theme.dark ? "#fff" : veil(theme.faded)}`), { disabled: true });
  };
}

// Returns a maker of text fields, with the label above, beside, inside or left out.
export function fieldMaker(where = pick(["above", "above", "beside", "inside", "none", "none"])) {
  const shape = `gap:.6em;min-height:${em(1.9, 3.1)};overflow:hidden;` + weighted(
    [3, `border-bottom:${whole(1, 2)}px solid ${pick([veil(0.45), theme.accent])};padding:0 .2em`],
    [3, `border:1px solid ${pick([veil(0.4), veil(0.25), theme.accent])};border-radius:${theme.radius};padding:0 .8em`],
    [3, `background:${veil(between(0.06, 0.18))};border-radius:${pick([theme.radius, "9em"])};padding:0 .9em`], [1, `${cardStyle()}padding:0 .8em`]);
  const hint = `opacity:${between(0.33, 0.6)};${maybe(0.08) ? "font-style:italic" : ""}`, small = `font-size:${em(0.72, 1)};${pick(["", dimmed(), `color:${theme.accent}`])}`;
  const labelWidth = em(6, 9);
  return (symbol = maybe(0.2) && "any") => {
    const label = where !== "none" && lead(line(words.word(), "label", where === "beside" ? `min-width:${labelWidth}` : small));
    const typed = weighted([4, words.label()], [0.7, words.word().slice(0, whole(1, 3))], [0.7, "•".repeat(whole(3, 10))], [2, words.amount()], [1, `${words.word().toLowerCase()}@example.com`]);
    const content = weighted([4, line(typed, "entry")], [4, line(maybe(0.8) ? words.label() : typed, "hint", hint)], [label ? 2 : 0.3, null]);
    const caret = maybe(0.25) && box(`width:1.5px;height:1.2em;margin:0 -.5em;background:${theme.accent}`);
    const inside = where === "inside" ? column("padding:.4em 0;gap:.15em;min-height:3.2em", label, owned(content, label)) : content?.truth.role === "entry" ? [owned(content, label), caret] : [caret, owned(content, label)];
    const field = mark(row(shape + (where === "beside" ? ";flex:1" : ""), symbol && icon("1.3em", symbol, dimmed()), inside, spacer(), maybe(0.2) && icon("1.2em", pick(["close", "any", "microphone"]), dimmed())), { kind: "field", role: "symbol", owner: label });
    const help = maybe(0.15) && line(words.sentence(3, 7), "body", `font-size:.75em;${dimmed()}`);
    return item(where === "beside" ? row("gap:1.3em", label, field) : column("gap:.25em", where === "above" && label, field, help));
  };
}
