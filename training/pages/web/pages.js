// Whole pages: phones, head units and clusters.
import { between, em, maybe, pick, seed, times, weighted, whole } from "./chance.js";
import { bottomTabs, sideNavigation, tabs } from "./choices.js";
import { blocks, tiles, toolbar } from "./content.js";
import { buttonMaker, fieldMaker, toggleMaker } from "./controls.js";
import { cluster, map } from "./instruments.js";
import { overlays } from "./overlays.js";
import { box, cardStyle, column, dimmed, icon, item, line, mark, owned, row, spacer, styled, svg } from "./parts.js";
import { assets, barTheme, font, gloss, ground, newTheme, page, photo, theme, veil, within } from "./theme.js";
import { truthOf } from "./truth.js";
import * as words from "./words.js";

const painted = (own, draw) => within(own, () => styled(draw(), `color:${theme.ink};${own.ground === page.ground ? "" : `background:${gloss(theme.ground)}`}`));
const pane = (css, ...children) => mark(column(`flex:1;min-width:0;min-height:0;overflow:hidden;${css}`, ...children), { clips: true });

function statusBar() {
  const size = em(0.95, 1.3), symbols = (families) => families.filter(() => maybe(0.7)).map((family) => icon(size, family));
  const time = line(words.clock(), "value", "margin:0 .6em"), where = pick(["start", "end", page.phone ? "start" : "middle"]);
  const extra = maybe(0.4) && line(page.phone ? `${whole(5, 100)}%` : `${whole(-9, 35)}°C`, "value", "margin:0 .6em");
  const parts = [where === "start" && time, symbols(times(whole(0, 3), () => "any")), spacer(), where === "middle" && [time, spacer()], symbols(["bluetooth", "wifi", "signal", "battery"]), extra, where === "end" && time];
  return mark(row(`flex:none;gap:${page.phone ? em(0.2, 0.5) : em(0.5, 1.3)};padding:${em(0.2, 0.5)} .7em;font-size:${em(0.75, page.phone ? 0.9 : 1.1)}`, parts), { bar: "status" });
}

function appBar() {
  const size = em(1.3, 1.7), centred = maybe(0.3), start = maybe(0.7) && icon(size, pick(["arrow_left", "arrow_left", "chevron_left", "menu", "close", "any"]));
  const title = line(words.label().slice(0, 22), "title", `font-size:${em(1.05, maybe(0.8) ? 1.4 : 1.9)};font-weight:${pick([400, 500, 700])}`);
  const middle = maybe(0.13) ? styled(fieldMaker("none")("search"), "flex:9") : maybe(0.93) && column(centred ? "align-items:center" : "", title, maybe(0.1) && owned(line(words.label(), "detail", `font-size:.8em;${dimmed()}`), title));
  const end = weighted([3, null], [5, times(whole(1, 3), () => icon(size, pick(["search", "more", "settings", "any", "any"])))], [1.5, within({ accent: pick([theme.ink, theme.accent]) }, () => buttonMaker(pick(["text", "text", "grey"]))())], [0.3, owned(toggleMaker("switch")(maybe(0.5)), title)]);
  const large = !centred && middle && maybe(0.1);
  const bar = row(`gap:${em(0.8, 1.7)};padding:${em(0.5, 1)} 1em`, start, centred && spacer(), !large && middle, spacer(), end);
  return mark(column("flex:none", bar, large && box(`padding:${em(0.3, 1.6)} 1em .6em;font-size:1.3em`, middle)), { bar: "app" });
}

function systemKeys() {
  const key = (path) => mark(svg("0 0 24 24", `<path d="${path}" fill="${theme.look % 2 ? "none" : "currentColor"}" stroke="currentColor" stroke-width="2"/>`, "width:1.2em;height:1.2em"), { kind: "icon", role: "symbol" });
  const keys = page.barHeight === "3em" ? ["M20 3v18L4 12z", "M12 3a9 9 0 1 0 .01 0z", "M4 4h16v16H4z"].map(key) : box("width:7em;height:.22em;border-radius:1em;background:currentColor");
  return mark(row(`flex:none;justify-content:space-evenly;height:${page.barHeight}`, keys), { bar: "dock" });
}

function dock() {
  const temperature = () => item(row("gap:.8em;padding:0 1em", maybe(0.5) && icon("1.1em", "chevron_left"), line(`${whole(16, 30)}${pick(["°", ".5°", "°C"])}`, "value", "font-size:1.4em"), maybe(0.5) && icon("1.1em", "chevron_right")));
  const climate = maybe(0.5);
  return mark(row("flex:none", climate && temperature(), styled(toolbar(), "flex:1"), climate && temperature()), { bar: "dock" });
}

function phone() {
  page.barHeight = pick(["3em", "3em", "1.3em", "0em"]);
  const top = barTheme(), action = maybe(0.12) && row(`position:absolute;bottom:6em;inset-inline-end:1em;padding:1em;border-radius:${pick(["50%", "1em"])};background:${theme.accent};color:${theme.onAccent};box-shadow:0 .2em .5em #0006`, icon("1.5em", pick(["add", "edit", "any"])));
  return [
    painted(top, () => column("flex:none", maybe(0.93) && statusBar(), maybe(0.85) && appBar(), maybe(0.28) && tabs())),
    pane("", maybe(0.03) ? map("flex:1") : blocks()), action && mark(action, { opaque: true }), maybe(0.3) && painted(maybe(0.8) ? theme : barTheme(), maybe(0.8) ? bottomTabs : () => mark(toolbar(), { bar: "dock" })),
    page.barHeight !== "0em" && painted(maybe(0.6) ? { ...theme, ground: "#000", ink: "#eee" } : theme, systemKeys),
  ];
}

function headUnit(widthEm) {
  const inner = () => pane(`padding:${em(0, 1)} ${em(0, widthEm / 18)};${maybe(0.2) ? `${cardStyle()}margin:.6em;` : ""}${maybe(0.2) ? "justify-content:safe center" : ""}`, blocks());
  const middle = weighted(
    [6, inner], [widthEm > 44 ? 4 : 0, () => [inner(), inner()]], [1.2, () => pane("justify-content:safe center", tiles())],
    [1, () => (maybe(0.5) ? [inner(), map("flex:1")] : map("flex:1"))], [2.2, () => pane("", cluster(widthEm, page.heightEm - 4))]);
  const titled = maybe(0.55), inside = maybe(0.4), head = () => painted(barTheme(), () => column("flex:none", titled && appBar(), maybe(0.28) && tabs()));
  const side = maybe(0.38) && painted(barTheme(), () => mark(styled(sideNavigation(), "overflow:hidden"), { clips: true }));
  return [
    maybe(0.55) && painted(barTheme(), statusBar), !inside && head(),
    row(`flex:1;min-height:0;align-items:stretch;${maybe(0.08) ? "flex-direction:row-reverse" : ""}`, side, pane("", inside && head(), row("flex:1;min-height:0;align-items:stretch", middle()))),
    maybe(0.45) && painted(barTheme(), maybe(0.55) ? dock : bottomTabs),
  ];
}

function draw(number, width, height) {
  seed(number);
  const language = weighted([14, "en"], [4, "zh"], [1, "de"], [1.3, "rtl"]), isPhone = height > width * 1.5 && maybe(0.92);
  Object.assign(page, { phone: isPhone, language, titleCase: maybe(0.4), font: font(), barHeight: "0em", mirrorsSwitches: language === "rtl" && maybe(0.9) });
  Object.assign(theme, newTheme(maybe(isPhone ? 0.3 : 0.78)));
  const framed = maybe(0.07) ? between(0.03, 0.12) : 0, cropped = isPhone && maybe(0.07) ? between(5, 22) : 0, inside = 1 - 2 * framed;
  const size = Math.max(9, inside * (isPhone ? width / between(20, 30) : Math.sqrt(width * height) / weighted([3, between(22, 32)], [5, between(32, 48)], [2, between(48, 68)])));
  Object.assign(page, { heightEm: (height * inside) / size, ground: theme.ground });
  const style = `position:absolute;inset:${framed * 100}%;bottom:${framed * 100 + cropped}%;overflow:hidden;font:${size}px/1.25 ${page.font};color:${theme.ink};background:${ground()};direction:${language === "rtl" ? "rtl" : "ltr"};${maybe(0.08) ? "letter-spacing:.05em;" : ""}${theme.dark && maybe(0.06) ? "text-shadow:0 0 .2em;font-weight:700;" : ""}`;
  const bezel = framed ? `border-radius:${em(0, 1.5)};box-shadow:0 0 0 ${em(0.1, 1)} ${pick(["#000", "#222", veil(0.5)])}` : "";
  const screen = mark(column(style + bezel, isPhone ? phone() : headUnit((width * inside) / size), overlays()), { clips: true });
  return box(`position:relative;flex:none;overflow:hidden;width:${width}px;height:${height}px;background:${framed ? pick(["#fff", "#111", photo()]) : "#000"}`, screen);
}

// Draws one page for each seed, one under the other, and returns the truth about each.
export async function drawPages(seeds, width, height) {
  const drawn = seeds.map((number) => [draw(number, width, height), page.mirrorsSwitches, page.language]);
  document.body.replaceChildren(...drawn.map(([node]) => node));
  return drawn.map(([node, mirrored, language]) => ({ mirrored, language, elements: truthOf(node) }));
}

// Pictures are decoded before the first page, so that no screenshot misses one.
export async function useAssets(given) {
  Object.assign(assets, given);
  const sprites = Object.values(given.controls).flatMap((kits) => Object.values(kits).flat().map(([url]) => url));
  assets.decoded = [...given.photos, ...sprites].map((url) => Object.assign(new Image(), { src: url }));
  await Promise.all(assets.decoded.map((image) => image.decode()));
}
