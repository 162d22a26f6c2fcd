"use strict";
// Keeps the picture live, and asks for a new screen model whenever it has changed.
const PAUSE_MS = 250;
const TROUBLE_PAUSE_MS = 1500;
// A screen that keeps moving is modelled only this often, since that holds the device for a while.
const RESTLESS_MS = 8000;

const live = { screen: null, size: [16, 9], digest: "", model: null, busy: false };
let isModelling = false;
let restUntil = 0;
let wake = () => {};

async function call(path, values = {}) {
  const body = JSON.stringify({ screen: live.screen?.name, ...values });
  return (await request(path, { method: "POST", body })).json();
}

function placed(node, [left, top, right, bottom]) {
  const [width, height] = live.size;
  const share = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign(node.style, { left: share(left, width), top: share(top, height) });
  if (right === undefined) return node;
  Object.assign(node.style, { width: share(right - left, width), height: share(bottom - top, height) });
  return node;
}

function notice(text, slight = false) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text, className: slight ? "slight" : "" });
}

function drawPicture(glance) {
  Object.assign(live, { size: glance.size, digest: glance.digest });
  if (glance.picture) byId("picture").src = glance.picture;
  byId("screen").style.setProperty("--aspect", glance.size[0] / glance.size[1]);
  byId("areas").replaceChildren(...glance.areas.map(({ kind, name, box }) => {
    const area = placed(element("div", "", kind), box);
    area.append(element("span", name));
    return area;
  }));
  if (glance.asleep) notice("The screen is off. Wake turns it on.");
  else notice(glance.protected ? "The app protects this screen from capture." : "", true);
}

async function glance() {
  const screen = live.screen;
  const seen = await call("/picture", { has: live.digest });
  if (screen !== live.screen) return;
  drawPicture(seen);
  // After a small change, the old outlines stay until the new ones come.
  if (seen.model === null) showModel(null);
  if (seen.modelled && seen.model === live.model?.number) return;
  if (Date.now() > restUntil) refreshModel();
}

async function refreshModel() {
  if (isModelling || live.busy) return;
  const screen = live.screen;
  isModelling = true;
  try {
    const model = await call("/model");
    restUntil = model.unsettled ? Date.now() + RESTLESS_MS : 0;
    if (screen === live.screen && !live.busy) showModel(model);
  } catch (error) {
    restUntil = Date.now() + RESTLESS_MS;
    if (byId("notice").hidden) toast(error.message);
  }
  isModelling = false;
}

async function stayLive() {
  for (;;) {
    let pause = PAUSE_MS;
    try {
      if (!document.hidden) await glance();
    } catch (error) {
      showModel(null);
      notice(`${error.message}\nTrying again…`);
      pause = TROUBLE_PAUSE_MS;
    }
    await new Promise((resume) => setTimeout((wake = resume), pause));
  }
}

// One thing at a time: a second click would be aimed at a screen that is about to go.
async function working(what, work) {
  if (live.busy) return;
  setBusy(what);
  try {
    await work();
  } catch (error) {
    toast(error.message);
  }
  setBusy(false);
  restUntil = 0;
  wake();
}

function setBusy(what) {
  live.busy = what;
  document.body.classList.toggle("busy", Boolean(what));
  drawControls();
}
