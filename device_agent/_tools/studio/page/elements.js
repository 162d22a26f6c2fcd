"use strict";
// Draws the screen model over the picture, and says what the pointer is on.
const REACH_PX = 5;
const TIP_GAP_PX = 16;
let hoveredAt = null;

function showModel(model) {
  if (model === live.model) return;
  live.model = model;
  const boxes = (model?.elements ?? []).map((one) => placed(element("div", "", one.kind), one.box));
  byId("elements").replaceChildren(...boxes);
  if (model?.wants_secret) setSecret(true);
  hover(hoveredAt);
  modelChanged();
}

function pointOf(event) {
  const frame = byId("screen").getBoundingClientRect();
  const shares = [(event.clientX - frame.left) / frame.width, (event.clientY - frame.top) / frame.height];
  return shares.map((share, axis) => Math.round(Math.min(Math.max(share, 0), 1) * live.size[axis]));
}

// The index of the smallest element at a point, or -1.
function elementAt([x, y]) {
  const elements = live.model?.elements ?? [];
  const reach = (REACH_PX * live.size[0]) / byId("screen").clientWidth;
  const area = ({ box }) => (box[2] - box[0]) * (box[3] - box[1]);
  const around = elements.filter(({ box }) =>
    box[0] - reach <= x && x <= box[2] + reach && box[1] - reach <= y && y <= box[3] + reach);
  return elements.indexOf(around.sort((one, other) => area(one) - area(other))[0]);
}

function highlight(className, index) {
  [...byId("elements").children].forEach((box, at) => box.classList.toggle(className, at === index));
}

function factsOf(one) {
  const isText = one.kind === "text";
  return {
    Role: [one.role, isText && one.role ? "" : one.kind].filter(Boolean).join(" "),
    [isText ? "Text" : "Name"]: one.label,
    State: [one.state, ...(one.flags ?? [])].filter(Boolean).join(", "),
    Id: one.resource_id?.split(":id/").pop(),
    Description: one.description,
    "Belongs to": one.belongs_to,
    In: one.containers?.map((name) => (name === "app" ? "toolbar" : name)).join(", "),
  };
}

function hover(event) {
  hoveredAt = event;
  const index = event ? elementAt(pointOf(event)) : -1;
  const tip = byId("tip");
  highlight("hovered", index);
  tip.hidden = index < 0;
  if (tip.hidden) return;
  const facts = Object.entries(factsOf(live.model.elements[index])).filter(([, value]) => value);
  tip.replaceChildren(...facts.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
  tip.style.left = 0;
  const below = event.clientY + TIP_GAP_PX;
  const left = Math.min(event.clientX + TIP_GAP_PX, innerWidth - tip.offsetWidth - TIP_GAP_PX);
  const top = below + tip.offsetHeight < innerHeight ? below : event.clientY - TIP_GAP_PX - tip.offsetHeight;
  Object.assign(tip.style, { left: `${Math.max(left, 0)}px`, top: `${top}px` });
}
