"use strict";
// Turns what the pointer and the keyboard do on the picture into calls.
const HOLD_MS = 600;
const SLACK_PX = 8;
const KEYS = { Enter: "enter", Backspace: "del", Escape: "back" };
let stroke = null;
let drawnBox = null;

const mode = () => document.body.dataset.mode;
const sketch = (...nodes) => byId("sketch").replaceChildren(...nodes);
const fingerAt = (point, held) => placed(element("div", "", held ? "touch held" : "touch"), point);

function drive(path, values) {
  return working("Sending it to the device…", async () => {
    const reply = await call(path, { ...values, record: byId("record").checked });
    showFlow(reply.flow);
    if (reply.verdict !== "pass") toast(reply.reason);
    // A secret that did not arrive will be typed again, so its tick stays.
    else if (values.secret && !byId("text").value) setSecret(false);
  });
}

function setBox(box) {
  drawnBox = box;
  sketch(...(box ? [placed(element("div", "", "region"), box)] : []));
  drawControls();
}

function beginStroke(event) {
  if (event.button !== 0 || live.busy || !live.digest) return;
  const own = (stroke = { from: event, start: pointOf(event), end: null, held: false });
  byId("screen").setPointerCapture(event.pointerId);
  if (mode() !== "drive") return;
  sketch(fingerAt(own.start));
  setTimeout(() => {
    if (stroke === own && !own.end) sketch(fingerAt(own.start, (own.held = true)));
  }, HOLD_MS);
}

function moveStroke(event) {
  hover(stroke || mode() === "box" ? null : event);
  if (!stroke) return;
  const travel = Math.hypot(event.clientX - stroke.from.clientX, event.clientY - stroke.from.clientY);
  if (!stroke.end && travel < SLACK_PX) return;
  const { start, end } = Object.assign(stroke, { end: pointOf(event) });
  if (mode() === "drive") sketch(fingerAt(start, stroke.held), fingerAt(end));
  if (mode() === "box") setBox([Math.min, Math.max].flatMap((pick) => start.map((at, axis) => pick(at, end[axis]))));
}

async function endStroke(event) {
  if (!stroke) return;
  const { start, end, held } = stroke;
  stroke = null;
  if (mode() === "drive") {
    await drive("/touch", { start, end, held });
    sketch();
  } else if (mode() === "select") {
    hover(event);
    select(elementAt(start));
  } else {
    if (!end) setBox(live.model?.elements[elementAt(start)]?.box ?? null);
    if (drawnBox) byId("area-name").focus();
  }
}

function setSecret(isSecret) {
  byId("secret").checked = isSecret;
  byId("text").type = isSecret ? "password" : "text";
}

function keyOnPicture(event) {
  if (mode() !== "drive" || event.ctrlKey || event.metaKey) return;
  if (event.key in KEYS) drive("/key", { key: KEYS[event.key] });
  // The character lands in the text box, so that a whole word becomes one step.
  else if (event.key.length === 1) byId("text").focus();
}

function sendText(event) {
  event.preventDefault();
  const text = byId("text").value;
  if (!text || live.busy) return;
  drive("/type", { text, secret: byId("secret").checked });
  byId("text").value = "";
  byId("screen").focus({ preventScroll: true });
}

function saveBox(event) {
  event.preventDefault();
  const values = { kind: byId("kind").value, name: byId("area-name").value, box: drawnBox };
  working("Saving the box…", async () => {
    toast(`Saved in ${(await call("/area", values)).file}`);
    byId("area-name").value = "";
    setBox(null);
  });
}
