"use strict";
// Shared by the review page and the studio. What comes from a server is set as text, never as markup.
const TOAST_MS = 4000;
let toastTimer;

const byId = (id) => document.getElementById(id);

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function toast(message) {
  Object.assign(byId("toast"), { textContent: message, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

async function request(path, options = {}) {
  const headers = { "X-Page-Token": location.hash.slice(1) };
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error(`The server is not answering. Run \`${document.body.dataset.command}\` again.`);
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}
