// What opens over a page: dialogs, sheets, drawers, menus, toasts and keyboards.
import { between, em, maybe, pick, times, weighted, whole } from "./chance.js";
import { pickers, sideNavigation } from "./choices.js";
import { buttons, form, paragraph, tiles } from "./content.js";
import { buttonMaker, toggleMaker } from "./controls.js";
import { choiceList, settings, things } from "./lists.js";
import { box, column, disable, group, icon, item, lead, line, mark, owned, picture, row, spacer, spinner, styled, text } from "./parts.js";
import { gloss, hsl, newTheme, page, theme, veil, within } from "./theme.js";
import * as words from "./words.js";

const SHADOW = "box-shadow:0 .2em 1em #0007;";
const panel = (layer, css, ...children) =>
  mark(column(`position:absolute;overflow:hidden;color:${theme.ink};background:${theme.surface};${css}`, ...children.flat().filter(Boolean).map((child) => styled(child, "flex-shrink:0"))), { layer, opaque: true, clips: true });
const title = (css = "") => text(maybe(0.7) ? words.label() : words.sentence(3, 7), "title", `padding:.7em .9em .4em;font-size:${em(1.05, 1.45)};font-weight:${pick([400, 500, 700])};${css}`);

function dialog() {
  const centred = maybe(0.35), banded = maybe(0.1) ? `background:${theme.accent};color:${theme.onAccent}` : "";
  const body = weighted([6, () => paragraph(28)], [4, () => choiceList(whole(2, 8))], [0.6, () => picture(`height:${em(6, 14)};margin:1em`)], [2.5, () => form(whole(1, 2))], [1.5, () => things(whole(2, 6))], [0.5, pickers], [0.6, () => settings(whole(1, 3))], [0.6, () => row("padding:1em", spinner("2.4em"), paragraph(5))]);
  const flat = buttonMaker("text"), actions = maybe(0.55) ? group(row(`justify-content:${centred ? "space-around" : "end"};padding:.4em;font-size:.92em;${centred && maybe(0.6) ? `border-top:1px solid ${veil(0.2)}` : ""}`, times(whole(1, 2), () => flat(maybe(0.12))))) : buttons(whole(1, 2));
  const shape = `left:50%;top:${whole(38, 55)}%;translate:-50% -50%;width:${page.phone ? whole(70, 92) : whole(36, 82)}%;max-height:90%;padding:${banded ? 0 : em(0, 0.8)};border-radius:${pick([theme.radius, "1.5em", ".2em"])};${maybe(0.2) ? `border:1px solid ${veil(0.5)};` : ""}`;
  return panel("dialog", `${shape}${SHADOW}text-align:${centred ? "center" : "start"}`, maybe(0.15) && icon(em(2, 3.5), "any", "align-self:center;margin:.6em"), maybe(0.75) && title(banded), body(), maybe(0.15) && pick([paragraph, () => choiceList(1)])(), maybe(0.8) && actions);
}

function sheet() {
  const handle = maybe(0.5) && box(`width:2.4em;height:.25em;margin:.5em auto;border-radius:1em;background:${veil(0.3)}`), round = em(0, 1.6);
  const body = weighted([3, () => things(whole(2, 5))], [2, tiles], [2, () => choiceList(whole(2, 5))], [2, paragraph], [1, () => settings(whole(2, 4))]);
  return panel("sheet", `inset:auto ${page.phone ? 0 : whole(0, 22)}% ${page.barHeight};max-height:70%;padding-bottom:1em;border-radius:${round} ${round} 0 0;${SHADOW}`, handle, maybe(0.7) && title(), body(), maybe(0.4) && buttons(whole(1, 2)));
}

function drawer() {
  const head = weighted([3, box(`height:${em(0, 2)}`)], [2, styled(title(), "margin-top:2em")], [1.5, picture(`height:${em(7, 11)};border-radius:0`)], [2, box(`padding:4em 0 .6em;background:${theme.accent};color:${theme.onAccent}`, title())]);
  const entries = weighted([4, () => mark(sideNavigation(false), { bar: "none" })], [3, things], [2, () => things(whole(1, 2))], [1.5, settings])();
  return panel("drawer", `inset-block:${page.scrimTop} ${page.barHeight};inset-inline-${maybe(0.9) ? "start" : "end"}:0;width:${page.phone ? whole(62, 86) : whole(26, 42)}%;${SHADOW}`, head, entries, maybe(0.3) && things(whole(1, 4)));
}

function menu() {
  const icons = maybe(0.25), toggle = maybe(0.2) && toggleMaker(pick(["checkbox", "radio"])), padding = `${em(0.5, 1.05)} 1em;${maybe(0.25) ? `border-bottom:1px solid ${veil(0.12)}` : ""}`;
  const entries = times(whole(2, 7), () => {
    const label = lead(line(words.label().slice(0, 26), "label"));
    const entry = item(row(`gap:.8em;padding:${padding}`, icons && owned(icon("1.3em"), label), label, toggle && maybe(0.6) && [spacer(), owned(toggle(maybe(0.5)), label)]));
    return maybe(0.08) ? disable(entry) : entry;
  });
  const place = maybe(0.7) ? `top:${em(1.4, 6)};inset-inline-end:.3em` : `top:${whole(12, 50)}%;left:${whole(4, 45)}%`;
  return panel("menu", `${place};min-width:${em(8, 17)};font-size:${em(0.95, 1.15)};border-radius:${em(0.1, 0.7)};box-shadow:0 .1em ${em(0.2, 1)} #000${whole(4, 9)};${maybe(0.2) ? `border:1px solid ${veil(0.3)}` : ""}`, group(column("", entries)));
}

function toast() {
  const bar = maybe(0.4), says = text(words.sentence(2, 8), "body"), edge = page.phone || maybe(0.6) ? "bottom" : "top";
  const shape = bar ? `inset-inline:${page.phone ? em(0, 0.7) : "25%"};${edge}:calc(${page.barHeight} + ${em(0, 1)});border-radius:.25em` : `left:50%;translate:-50%;width:max-content;max-width:85%;${edge}:${whole(8, 20)}%;border-radius:${em(0.4, 2)}`;
  return panel("toast", `${shape};font-size:.9em;background:${hsl(0, 0, theme.dark ? between(18, 40) : between(86, 95))};box-shadow:0 .1em .3em #0004`, row("padding:.8em 1.2em;gap:.7em", !bar && maybe(0.25) && icon("1.4em", "coloured"), says, bar && maybe(0.6) && [spacer(), line(words.action(), "button", `color:${theme.accent}`)]));
}

function keyboard() {
  const numeric = maybe(0.2), caps = maybe(0.3), height = page.phone ? em(2.4, 3.1) : `${page.heightEm / between(8, 10.5)}em`;
  const face = `flex:1;justify-content:center;height:${height};border-radius:${em(0.1, 0.5)};${maybe(0.7) ? `background:${gloss(theme.dark ? veil(0.18) : "#fff")};box-shadow:0 1px 1px #0005` : ""}`;
  const key = (letter) => row(face + (letter === " " ? ";flex:5" : ""), letter === "*" ? icon("1.3em") : letter !== " " && line(caps ? letter.toUpperCase() : letter, "key", "font-size:1.25em"));
  const rows = numeric ? ["123*", "456*", "789*", "*0**"] : [maybe(0.25) && "1234567890", "qwertyuiop", "asdfghjkl", "*zxcvbnm*", "** **"].filter(Boolean);
  const strip = maybe(0.5) && row("justify-content:space-around;padding:.5em", times(3, () => (maybe(0.5) ? icon("1.3em") : line(words.word(), "key"))));
  return panel("keyboard", `inset:auto 0 ${page.barHeight};direction:ltr;gap:.4em;padding:.4em .2em;background:${hsl(215, 8, theme.dark ? between(8, 22) : between(82, 94))}`, strip, rows.map((letters) => row(`gap:.3em;padding:0 ${letters.length === 9 && letters[0] === "a" ? 5 : 0}%`, [...letters].map(key))));
}

function scrim() {
  const shade = !theme.dark && maybe(0.04) ? hsl(0, 0, 100, 0.65) : hsl(0, 0, 0, between(0.28, 0.72));
  return mark(box(`position:absolute;inset:${page.scrimTop} 0 0;background:${shade}`), { scrim: true });
}

// Returns what lies over the page, lowest first.
export function overlays() {
  const phone = page.phone ? 1 : 0.4, open = weighted([12, null], [3 + 2 * phone, dialog], [1.5 * phone, sheet], [2.4 * phone, drawer], [2.8 * phone, menu], [1, toast], [1.2 * phone, keyboard]);
  if (!open) return [];
  // Some drawers open under the app bar.
  page.scrimTop = open === drawer && maybe(0.35) ? em(4.2, 5) : "0";
  const modal = [dialog, sheet, drawer].includes(open) ? maybe(page.phone ? 0.98 : 0.85) : open === menu && maybe(0.12);
  const own = maybe(open === toast ? 0.6 : 0.22) ? newTheme(!theme.dark) : theme.dark ? theme : { ...theme, surface: pick(["#fff", theme.surface]) };
  return [modal && scrim(), within(own, open), open === dialog && maybe(0.12 * phone) && within(theme, keyboard)];
}
