"use strict";
// Whatever comes from a ticket is set as text, never as markup.
const PROMPTS = {
  question: "Is this true of the screen?",
  watch: "This claim is about a stretch of time, so a picture cannot decide it.",
  recovery: "This action gave up. Close the ticket once it is dealt with.",
  breakage: "Nothing could be judged. Close the ticket once this is fixed.",
  pruned: "Its picture was pruned, so it can only be closed.",
  expired: "This decision no longer applies.",
};
const TONES = { confirmed: "pass", rejected: "fail", closed: "skipped", expired: "skipped" };
const REFRESH_MS = 3000;
// A ticket is in view this long before a button acts on it. The second half of a double click or
// of a doubled key comes sooner, and was meant for what was there before.
const ARMING_MS = 600;

const view = { lastPass: false, marks: true, zoomed: false };
// The time of each decision that this page made, by ticket, the latest last.
const decidedHere = new Map();
const notes = new Map();
let tickets = [];
let currentId = null;
let wantedPicture = null;
let shownPicture = null;
let inView = null;
let armed = false;
let armingTimer;
let drawnList = "";
let changes = 0;
let busy = false;

const current = () => tickets.find((ticket) => ticket.id === currentId);
const isOpen = (ticket) => ticket.status === "open";
const isMine = (ticket) => decidedHere.get(ticket.id) === ticket.decided_at;

function drawQueue() {
  const entries = tickets.flatMap((ticket, index) => {
    const entry = element("button", "", TONES[ticket.status] ?? "fail");
    const details = element("small", `#${ticket.id} · `);
    const repeats = ticket.repeats ? ` · ${ticket.repeats + 1} times` : "";
    if (!isOpen(ticket)) details.append(element("b", ticket.status));
    else if (ticket.priority === "high") details.append(element("b", "high priority"), " · ");
    if (isOpen(ticket)) details.append((ticket.cause ?? ticket.verdict).replaceAll("_", " ") + repeats);
    entry.append(element("span", ticket.title), details);
    entry.setAttribute("aria-current", ticket.id === currentId);
    entry.addEventListener("click", () => select(ticket));
    const firstSettled = !isOpen(ticket) && (index === 0 || isOpen(tickets[index - 1]));
    return firstSettled ? [element("h3", "Recently decided"), entry] : [entry];
  });
  byId("queue").replaceChildren(...entries);
}

function drawFacts(ticket) {
  const attempts = ticket.attempts.map((line, index) => [`Attempt ${index + 1}`, line]);
  const facts = Object.entries(ticket.facts);
  facts.splice(facts.findIndex(([name]) => name === "Result") + 1, 0, ...attempts);
  byId("facts").replaceChildren(...facts.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
}

function drawBoxes({ width, height, marks, ignored, region }) {
  const box = (className) => ([left, top, right, bottom]) => {
    const shape = element("i", "", className);
    const inset = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    shape.style.inset = inset.map((share) => `${share * 100}%`).join(" ");
    return shape;
  };
  const regions = region ? [region] : [];
  byId("overlay").replaceChildren(...regions.map(box("region")), ...ignored.map(box("ignored")), ...marks.map(box("mark")));
  byId("overlay").hidden = !view.marks || view.lastPass;
}

function showInstead(message) {
  byId("picture").hidden = Boolean(message);
  Object.assign(byId("no-picture"), { textContent: message, hidden: !message });
}

async function loadPicture(path) {
  if (path === wantedPicture) return;
  const picture = byId("picture");
  [wantedPicture, shownPicture] = [path, null];
  showInstead("Loading the picture…");
  try {
    const blob = await (await request(path)).blob();
    if (path !== wantedPicture) return;
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(blob);
    await picture.decode();
  } catch (error) {
    if (path !== wantedPicture) return;
    wantedPicture = null; // so that the next refresh asks again
    showInstead(`The picture could not be loaded. Trying again…\n${error.message}`);
    return;
  }
  if (path !== wantedPicture) return;
  shownPicture = path;
  showInstead("");
  drawButtons();
}

function drawPicture({ id, picture, has_last_pass }) {
  const figure = byId("figure");
  figure.hidden = !picture;
  if (!picture) return;
  figure.style.setProperty("--aspect", picture.width / picture.height);
  figure.style.setProperty("--width", `${picture.width}px`);
  figure.classList.toggle("zoomed", view.zoomed);
  drawBoxes(picture);
  const hatched = picture.ignored.length ? "A decision ignores what is hatched." : "";
  byId("caption").textContent = view.lastPass ? "The last frame that passed, not the one in question." : hatched;
  byId("compare").hidden = !has_last_pass;
  for (const [button, on] of Object.entries({ compare: view.lastPass, marks: view.marks, zoom: view.zoomed })) {
    byId(button).setAttribute("aria-pressed", on);
  }
  loadPicture(`tickets/${id}/${view.lastPass ? "last-pass" : "picture"}`);
}

function arm(ticket, pictureIsShown) {
  const now = `${ticket?.id} ${ticket?.decided_at} ${pictureIsShown}`;
  if (now === inView) return;
  [inView, armed] = [now, false];
  clearTimeout(armingTimer);
  armingTimer = setTimeout(() => {
    armed = true;
    drawButtons();
  }, ARMING_MS);
}

function drawButtons() {
  const ticket = current();
  const pictureIsShown = shownPicture === `tickets/${currentId}/picture`;
  arm(ticket, pictureIsShown);
  if (!ticket) return;
  for (const verdict of ["confirm", "reject"]) {
    byId(verdict).hidden = !isOpen(ticket) || ticket.kind !== "question";
    // Nobody decides on a picture that they have not been shown.
    byId(verdict).disabled = !armed || !pictureIsShown;
  }
  byId("close").disabled = byId("reopen").disabled = !armed;
  byId("close").hidden = byId("note").hidden = !isOpen(ticket);
  byId("reopen").hidden = isOpen(ticket);
  byId("undo-key").hidden = !isMine(ticket);
}

function draw() {
  const ticket = current();
  drawQueue();
  byId("ticket").hidden = !ticket;
  byId("empty").hidden = Boolean(ticket);
  if (ticket) drawTicket(ticket);
  drawButtons();
}

function drawTicket(ticket) {
  const isPruned = ticket.kind === "question" && !ticket.picture;
  byId("ticket").className = TONES[ticket.status] ?? ticket.verdict;
  byId("status").textContent = `#${ticket.id} ${isOpen(ticket) ? `${ticket.priority} priority` : ticket.status}`;
  byId("prompt").textContent = isOpen(ticket) ? PROMPTS[isPruned ? "pruned" : ticket.kind] : PROMPTS[ticket.status] ?? "";
  byId("title").textContent = ticket.title;
  drawFacts(ticket);
  drawPicture(ticket);
}

function select(ticket) {
  if (ticket?.id !== currentId) [byId("note").value, view.lastPass] = [notes.get(ticket?.id) ?? "", false];
  currentId = ticket?.id ?? null;
  draw();
  document.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

function take(list) {
  tickets = list.tickets;
  byId("open-count").textContent = `${list.open} open`;
  drawnList = JSON.stringify(list);
}

async function refresh() {
  const before = changes;
  const list = await (await request("tickets")).json();
  // An answer that a decision overtook is out of date.
  if (busy || before !== changes) return;
  if (current() && !wantedPicture) drawPicture(current());
  if (JSON.stringify(list) === drawnList) return;
  take(list);
  if (current()) draw();
  else select(tickets.find(isOpen));
}

async function post(id, action, body, then) {
  if (busy) return;
  [busy, changes] = [true, changes + 1];
  try {
    const list = await (await request(`tickets/${id}/${action}`, { method: "POST", body })).json();
    take(list);
    then(list);
  } catch (error) {
    toast(error.message);
  } finally {
    busy = false;
  }
}

function settle(action) {
  const id = currentId;
  const position = tickets.indexOf(current());
  post(id, action, byId("note").value, () => {
    const { status, decided_at } = tickets.find((ticket) => ticket.id === id);
    decidedHere.delete(id);
    decidedHere.set(id, decided_at);
    toast(`Ticket ${id} ${status}. Press U to undo.`);
    if (currentId === id) select(tickets.slice(position).find(isOpen) ?? tickets.find(isOpen));
    else draw();
  });
}

// The server refuses if the ticket has been decided again since `decidedAt`.
function undo(id, decidedAt) {
  post(id, "undo", String(decidedAt), ({ reopened: [, ...twins] }) => {
    for (const one of [id, ...twins]) decidedHere.delete(one);
    const also = twins.map((twin) => ` So is ticket ${twin}, which confirmed the same screen.`);
    toast(`Ticket ${id} is open again.${also.join("")}`);
    select(tickets.find((ticket) => ticket.id === id));
  });
}

// The key takes back only what this page decided. Anyone else's decision needs the button.
function undoMine() {
  if (busy) return;
  const id = current() && isMine(current()) ? currentId : [...decidedHere.keys()].at(-1);
  if (!id) return toast("You have decided nothing here that U could undo.");
  undo(id, decidedHere.get(id));
}

function move(step) {
  const next = tickets[tickets.indexOf(current()) + step];
  if (next) select(next);
}

for (const action of ["confirm", "reject", "close", "reopen"]) {
  byId(action).addEventListener("click", ({ detail, currentTarget }) => {
    currentTarget.blur(); // or a held Enter would press it again
    if (detail > 1) return; // a double click, however slow
    if (action === "reopen") undo(currentId, current().decided_at);
    else settle(action);
  });
}
byId("note").addEventListener("input", ({ target }) => notes.set(currentId, target.value));
for (const [button, name] of Object.entries({ compare: "lastPass", marks: "marks", zoom: "zoomed" })) {
  byId(button).addEventListener("click", () => {
    view[name] = !view[name];
    draw();
  });
}

const BUTTON_KEYS = { y: "confirm", n: "reject", x: "close", l: "compare", m: "marks", z: "zoom" };
const OTHER_KEYS = { j: () => move(1), k: () => move(-1), u: undoMine, t: () => byId("note").focus() };

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.target === byId("note")) {
    if (!event.isComposing && (key === "enter" || key === "escape")) event.target.blur();
    return;
  }
  // A key that is held down must not decide the whole queue.
  if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && key !== "j" && key !== "k")) return;
  const button = key in BUTTON_KEYS && byId(BUTTON_KEYS[key]);
  if (button?.offsetParent) button.click();
  else if (key in OTHER_KEYS) OTHER_KEYS[key]();
  else return;
  event.preventDefault();
});

(function keepFresh() {
  refresh()
    .catch((error) => toast(error.message))
    .finally(() => setTimeout(keepFresh, REFRESH_MS));
})();
