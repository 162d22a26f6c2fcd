"use strict";
// Lists the flow's steps, and reorders, replays and saves them. The server holds the flow.
const SIGNS = { pass: "✓", fail: "✕", inconclusive: "?", error: "!" };
const earlierOrders = [];
let flow = { steps: [], secrets: [] };
let running = null;
let isReplaying = false;
let dragged = null;

const order = () => flow.steps.map((step) => step.number);

function showFlow(next) {
  const grew = next.steps.length > flow.steps.length;
  // An order from before a step was recorded would drop that step.
  if (grew && !earlierOrders.flat().includes(next.steps.at(-1).number)) earlierOrders.length = 0;
  flow = next;
  drawFlow();
  if (grew) byId("steps-view").scrollTop = byId("steps-view").scrollHeight;
}

function drawFlow() {
  const count = flow.steps.length;
  const focused = document.activeElement.id;
  byId("steps").replaceChildren(...flow.steps.map(stepRow));
  byId(focused)?.focus();
  byId("flow-text").textContent = count ? flow.text : "";
  byId("no-steps").hidden = count > 0;
  byId("undo").hidden = !earlierOrders.length;
  byId("flow-state").textContent = count ? (flow.unsaved ? "not saved" : "saved") : "";
  byId("secrets").hidden = !flow.secrets.length;
  byId("secrets").textContent = `Secrets are not saved. Set ${flow.secrets.join(", ")} in the environment to run it.`;
  drawControls();
}

function stepRow(step, at) {
  const isRunning = step.number === running;
  const row = element("li", "", isRunning ? "running" : step.verdict ?? "skipped");
  const number = element("span", (!isRunning && SIGNS[step.verdict]) || at + 1, "number");
  const words = element("p");
  number.title = step.verdict ?? "not run";
  words.append(element("b", step.verb), ` ${step.argument}`);
  if (step.weakness) words.append(element("small", step.weakness, "weakness"));
  if (step.reason) words.append(element("small", step.reason, "reason muted"));
  row.append(number, words, toolsOf(step, at));
  row.draggable = true;
  row.addEventListener("dragstart", () => (dragged = at));
  row.addEventListener("dragend", () => (dragged = null));
  row.addEventListener("dragleave", () => row.classList.remove("over"));
  row.addEventListener("dragover", (event) => dragged !== null && (event.preventDefault(), row.classList.add("over")));
  row.addEventListener("drop", () => move(dragged, at));
  return row;
}

function toolsOf(step, at) {
  const tools = element("span", "", "tools");
  const add = (sign, title, action, enabled = true) => {
    const button = Object.assign(element("button", sign), { title, ariaLabel: title, disabled: !enabled });
    button.id = `${title.replaceAll(" ", "-")}-${step.number}`;
    button.addEventListener("click", action);
    tools.append(button);
  };
  if (step.shows_text) add("•••", "Make it a secret", () => change("/hide", { step: step.number }));
  add("▷", "Run this step", () => working("Running the step…", () => play(step.number)));
  add("↑", "Move up", () => move(at, at - 1), at > 0);
  add("↓", "Move down", () => move(at, at + 1), at < flow.steps.length - 1);
  add("✕", "Remove", () => reorder(order().toSpliced(at, 1)));
  return tools;
}

function change(path, values, before = () => {}) {
  return working("Changing the flow…", async () => {
    const reply = await call(path, values);
    before();
    showFlow(reply.flow);
  });
}

const move = (from, to) => reorder(order().toSpliced(from, 1).toSpliced(to, 0, order()[from]));
const reorder = (steps) => change("/order", { steps }, () => earlierOrders.push(order()));
const undo = () => change("/order", { steps: earlierOrders.at(-1) }, () => earlierOrders.pop());

async function play(step) {
  running = step;
  drawFlow();
  const reply = await call("/play", { step }).finally(() => {
    running = null;
    drawFlow();
  });
  showFlow(reply.flow);
  await glance().catch(() => {});
  return reply.verdict === "pass";
}

function replay() {
  if (isReplaying) return void (isReplaying = false);
  working("Replaying…", async () => {
    isReplaying = true;
    try {
      showFlow((await call("/rewind")).flow);
      for (const step of order()) if (!isReplaying || !(await play(step))) break;
    } finally {
      isReplaying = false;
    }
    const passed = flow.steps.filter((step) => step.verdict === "pass").length;
    toast(`${passed} of ${flow.steps.length} steps passed.`);
  });
}

function saveFlow(event) {
  event.preventDefault();
  working("Saving…", async () => {
    showFlow((await call("/save", { file: byId("file").value, name: byId("flow-name").value })).flow);
    const judges = flow.steps.some((step) => step.verb === "expect");
    toast(judges ? `Saved. Run it with: device_agent run ${flow.file}` : "Saved. It judges nothing yet, so add a claim.");
  });
}
