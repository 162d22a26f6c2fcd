"use strict";
// Judges the claim as it is typed, and lists claims about the selected element.
const TYPING_MS = 300;
// An answer is shown only if nothing was asked after it.
const asked = { claim: 0, selection: 0 };
let typingTimer;

const claimText = () => byId("claim").value.trim();

function modelChanged() {
  if (live.model) return judgeSoon();
  select(-1);
  claimChanged();
}

function claimChanged() {
  byId("answer").classList.add("stale");
  byId("answer").hidden ||= !claimText();
  byId("marks").replaceChildren();
  drawControls();
  judgeSoon();
}

function judgeSoon() {
  asked.claim += 1;
  clearTimeout(typingTimer);
  if (claimText() && live.model) typingTimer = setTimeout(judge, TYPING_MS);
}

async function judge() {
  const turn = asked.claim;
  const answer = await call("/judge", { claim: claimText() })
    .catch((error) => ({ verdict: "error", reason: error.message, hints: [], boxes: [] }));
  if (turn !== asked.claim) return;
  const reading = answer.local && `Read as: ${answer.reading}`;
  Object.assign(byId("answer"), { hidden: false, className: answer.verdict });
  byId("verdict").textContent = answer.verdict;
  byId("reason").textContent = answer.reason;
  byId("reading").textContent = [reading, ...answer.hints.map((hint) => `Hint: ${hint}`)].filter(Boolean).join("\n");
  byId("marks").replaceChildren(...answer.boxes.map((box) => placed(element("div", "", `mark ${answer.verdict}`), box)));
}

function setClaim(text) {
  byId("claim").value = text;
  claimChanged();
}

function addClaim(event) {
  event.preventDefault();
  const claim = claimText();
  if (!claim) return;
  working("Judging the claim…", async () => {
    showFlow((await call("/expect", { claim })).flow);
    if (claimText() === claim) setClaim("");
  });
}

async function select(index) {
  const turn = (asked.selection += 1);
  highlight("selected", index);
  byId("selection").hidden = index < 0;
  if (index < 0) return;
  const chosen = live.model.elements[index];
  const name = chosen.label || chosen.description;
  byId("selected").textContent = name ? `the ${chosen.kind} “${name}”` : `this ${chosen.kind}`;
  byId("proposals").replaceChildren(element("p", "Looking…", "muted"));
  const nodes = await call("/propose", { model: live.model.number, element: index })
    .then(({ claims }) => claims.map(proposal), (error) => [element("p", error.message, "muted")]);
  const none = "The pre-check decides nothing about it. Draw a box to make it a reference picture.";
  if (turn === asked.selection) byId("proposals").replaceChildren(...(nodes.length ? nodes : [element("p", none, "muted")]));
}

function proposal({ claim, needs_hierarchy }) {
  const button = element("button", claim);
  if (needs_hierarchy) button.append(element("small", " needs a hierarchy"));
  button.addEventListener("click", () => {
    setClaim(claim);
    byId("claim").focus();
  });
  return button;
}
