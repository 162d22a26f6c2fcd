"use strict";
// Wires the page together, and starts it.
const HELP = {
  drive: "Click, hold, swipe or type on the picture. Right-click an element for claims about it.",
  select: "Click an element for claims about it.",
  box: "Drag over the picture, or click an element. Then name the box.",
};
const NO_STEPS = {
  drivable: "What you do on the picture becomes a step here. Begin with Home, so that a replay starts from the same screen.",
  watched: "The claims that you add become steps here.",
};

const on = (id, event, listener) => byId(id).addEventListener(event, listener);
const pressOnly = (id, isChosen) => {
  for (const button of byId(id).children) button.ariaPressed = isChosen(button);
};

function drawControls() {
  const busy = Boolean(live.busy);
  byId("help").textContent = live.busy || HELP[mode()];
  byId("add-claim").disabled = busy || !claimText();
  byId("save-area").disabled = busy || !drawnBox;
  byId("save").disabled = busy || !flow.steps.length;
  byId("replay").disabled = (busy && !isReplaying) || !flow.steps.length;
  byId("replay").textContent = isReplaying ? "Stop" : "Replay";
  for (const key of document.querySelectorAll("[data-key]")) key.disabled = busy;
}

function setMode(name) {
  document.body.dataset.mode = name;
  pressOnly("modes", (button) => button.dataset.mode === name);
  byId("typing").hidden = name === "box" || !live.screen.drivable;
  byId("naming").hidden = name !== "box";
  setBox(null);
}

function showScreen(screen) {
  Object.assign(live, { screen, digest: "" });
  pressOnly("screens", (button) => button.textContent === screen.name);
  byId("modes").firstElementChild.hidden = byId("record").parentElement.hidden = !screen.drivable;
  byId("no-steps").textContent = NO_STEPS[screen.drivable ? "drivable" : "watched"];
  setMode(screen.drivable ? mode() ?? "drive" : "select");
  showModel(null);
  wake();
}

function listenToScreen() {
  on("screen", "pointerdown", beginStroke);
  on("screen", "pointermove", moveStroke);
  on("screen", "pointerup", endStroke);
  on("screen", "pointercancel", () => setBox((stroke = null)));
  on("screen", "pointerleave", (event) => event.pointerType === "touch" || hover(null));
  on("screen", "keydown", keyOnPicture);
  on("screen", "contextmenu", (event) => {
    event.preventDefault();
    if (!stroke) select(elementAt(pointOf(event)));
  });
  on("outlines", "change", ({ target }) => byId("screen").classList.toggle("bare", !target.checked));
  on("modes", "click", ({ target }) => target.matches("button") && setMode(target.dataset.mode));
}

function listenToForms() {
  on("typing", "click", ({ target }) => target.dataset.key && drive("/key", { key: target.dataset.key }));
  on("typing", "submit", sendText);
  on("secret", "change", ({ target }) => setSecret(target.checked));
  on("naming", "submit", saveBox);
  on("claim", "input", claimChanged);
  on("claiming", "submit", addClaim);
  on("undo", "click", undo);
  on("replay", "click", replay);
  on("saving", "submit", saveFlow);
  on("show-text", "click", ({ target }) => {
    const showsText = byId("flow-text").hidden;
    target.ariaPressed = byId("steps").hidden = showsText;
    byId("flow-text").hidden = !showsText;
  });
}

function start(bench) {
  byId("source").textContent = bench.name;
  byId("screens").hidden = bench.screens.length < 2;
  for (const screen of bench.screens) {
    const button = byId("screens").appendChild(element("button", screen.name));
    button.addEventListener("click", () => showScreen(screen));
  }
  byId("file").value = bench.flow.file;
  byId("flow-name").value = bench.flow.name;
  listenToScreen();
  listenToForms();
  showScreen(bench.screens.find((screen) => screen.name === bench.first));
  showFlow(bench.flow);
  stayLive();
}

call("/start").then(start, (error) => notice(error.message));
