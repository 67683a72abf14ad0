"use strict";
// Hides the evaluated models' names in the text of any page of a packet.

const hideModel = document.getElementById("hide-model");
const modelNames = JSON.parse(hideModel.dataset.models)
  .sort((a, b) => b.length - a.length)
  .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
// In a record's JSON, a name may follow the escape of a line break.
const anyModel = new RegExp(`(?<=^|[^\\p{L}\\p{N}]|\\\\[nrt])(?:${modelNames.join("|")})(?![\\p{L}\\p{N}])`, "giu");

const textsWithNames = new Map();
const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
while (modelNames.length > 0 && walker.nextNode()) {
  const text = walker.currentNode;
  if (text.data.search(anyModel) >= 0) textsWithNames.set(text, text.data);
}

function applyHiding() {
  for (const [text, original] of textsWithNames) {
    text.data = hideModel.checked ? original.replace(anyModel, "[model]") : original;
  }
  // Some browsers give each local file its own storage, so the choice travels in the links.
  for (const link of document.querySelectorAll("a.page")) {
    link.search = hideModel.checked ? "" : "?named";
  }
}

hideModel.checked = location.search !== "?named";
hideModel.addEventListener("change", applyHiding);
applyHiding();
