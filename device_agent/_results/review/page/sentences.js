"use strict";
// The proposed entries of claims.toml. A decided card keeps its place, so no click lands on the next.
const SIDES = { pass: "True of this screen", fail: "False of this screen" };
const OUTCOMES = { approve: ["Approve", "Approved", "pass"], discard: ["Discard", "Discarded", "skipped"] };

function showSentences(shown) {
  document.body.classList.toggle("sentences", shown);
  byId("to-sentences").setAttribute("aria-pressed", shown);
}

function countSentences() {
  const waiting = document.querySelectorAll("#proposals .waiting").length;
  byId("to-sentences").textContent = `Proposed sentences: ${waiting}`;
}

async function judgedScreen({ id, screens }, verdict) {
  const figure = element("figure", "", verdict);
  if (!screens[verdict]) {
    figure.append(element("p", `There is no screen on which it was ${verdict === "pass" ? "true" : "false"}.`, "none"));
    return figure;
  }
  const picture = Object.assign(element("img"), { alt: SIDES[verdict] });
  picture.src = URL.createObjectURL(await (await request(`sentences/${id}/${verdict}`)).blob());
  const [frame, caption] = [element("div", "", "screen"), element("figcaption")];
  frame.append(picture);
  caption.append(element("b", SIDES[verdict], "pill"), element("span", `said ${screens[verdict].by}`, "muted"));
  figure.append(frame, caption);
  return figure;
}

function decisionButton(card, id, action) {
  const [label, done, tone] = OUTCOMES[action];
  const button = element("button", label, tone);
  button.addEventListener("click", async ({ detail }) => {
    if (detail > 1) return; // a double click
    try {
      await request(`sentences/${id}/${action}`, { method: "POST" });
    } catch (error) {
      return toast(error.message);
    }
    card.classList.remove("waiting");
    for (const one of card.querySelectorAll("button")) one.disabled = true;
    button.textContent = done;
    countSentences();
  });
  return button;
}

async function proposalCard(proposal) {
  const card = element("section", "", "waiting");
  const [means, screens, buttons] = [element("p", "", "means"), element("div", "", "pair"), element("footer")];
  means.append(element("span", "means ", "muted"), element("b", proposal.means));
  screens.append(...(await Promise.all(Object.keys(SIDES).map((verdict) => judgedScreen(proposal, verdict)))));
  buttons.append(...Object.keys(OUTCOMES).map((action) => decisionButton(card, proposal.id, action)));
  buttons.append(element("span", proposal.note, "muted"));
  card.append(element("h2", proposal.says), means, screens, buttons);
  return card;
}

async function loadSentences() {
  const { proposals, open } = await (await request("sentences")).json();
  if (!proposals.length) return;
  for (const proposal of proposals) byId("proposals").append(await proposalCard(proposal));
  countSentences();
  byId("to-sentences").hidden = false;
  if (!open) showSentences(true);
}

byId("to-sentences").addEventListener("click", () => showSentences(!document.body.classList.contains("sentences")));
byId("queue").addEventListener("click", () => showSentences(false), true);
loadSentences().catch((error) => toast(error.message));
