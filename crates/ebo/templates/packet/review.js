// Takes a reviewer through the assertions, keeps their drafts in the browser, and saves them as ebo.saved-reviews/v1.

const byId = (id) => document.getElementById(id);
const selection = byId("packet").dataset.selection;
const items = [...document.querySelectorAll("article")];
const links = [...document.querySelectorAll("nav a")];
const form = byId("decision");
const states = [...form.elements.state];
const rationale = byId("rationale");
const reviewer = byId("reviewer");

// What the browser refuses to store is kept here, so that it can still be saved to a file.
const unstored = new Map();
const storageKey = (path) => JSON.stringify(["ebo-review", selection, ...path]);

function recall(...path) {
  const key = storageKey(path);
  try {
    return unstored.has(key) ? unstored.get(key) : JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function keep(value, ...path) {
  const key = storageKey(path);
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

let reviewerName = recall("reviewer") ?? "";
let current = 0;

const draftOf = (item, who = reviewerName) => recall("draft", who, item.id);
const isFinished = (draft) => Boolean(draft?.state && /\S/.test(draft.rationale));
const isBegun = (draft) => Boolean(draft?.state || draft?.rationale);

function say(message) {
  const warning = unstored.size > 0 ? "This browser is not keeping your progress: save before you close the page. " : "";
  byId("status").textContent = warning + message;
}

function showProgress() {
  const drafts = items.map((item) => draftOf(item));
  drafts.forEach((draft, i) => {
    links[i].className = isFinished(draft) ? draft.state : isBegun(draft) ? "unfinished" : "";
    links[i].title = links[i].className;
  });
  const done = drafts.filter(isFinished).length;
  byId("progress").value = done;
  byId("done").textContent = `${done} of ${items.length} reviewed`;
}

function show(position) {
  if (!items[position]) return;
  current = position;
  items.forEach((item, i) => {
    item.hidden = i !== current;
    links[i].ariaCurrent = i === current ? "step" : null;
  });
  const draft = draftOf(items[current]);
  states.forEach((state) => (state.checked = state.value === draft?.state));
  rationale.value = draft?.rationale ?? "";
  byId("previous").disabled = current === 0;
  byId("next").disabled = current === items.length - 1;
  links[current].scrollIntoView({ block: "nearest" });
  leaveField();
  keep(current, "position");
  history.replaceState(null, "", `#${items[current].id}`);
  say("");
}

// The arrow keys then scroll the evidence.
function leaveField() {
  const evidence = items[current].querySelector(".evidence");
  evidence.tabIndex = -1;
  evidence.focus({ preventScroll: true });
}

function showAddressed(otherwise) {
  const addressed = items.findIndex((item) => `#${item.id}` === location.hash);
  show(addressed >= 0 ? addressed : otherwise);
}

function showUnfinished() {
  const order = items.map((_, i) => (current + 1 + i) % items.length);
  const position = order.find((i) => !isFinished(draftOf(items[i])));
  show(position ?? current);
  if (position === undefined) say("You have reviewed every assertion. Press s to save.");
}

function keepDraft() {
  const draft = { state: form.elements.state.value, rationale: rationale.value, decidedAt: new Date().toISOString() };
  keep(draft, "draft", reviewerName, items[current].id);
  showProgress();
  say(isFinished(draft) ? "" : "A review needs both a state and a rationale.");
}

function choose(position) {
  if (!states[position].checked) states[position].click();
  rationale.focus();
}

function changeReviewer() {
  const before = reviewerName;
  reviewerName = reviewer.value.trim().normalize();
  if (reviewerName === before) return;
  keep(reviewerName, "reviewer");
  // What was written without a name belongs to whoever gives one.
  for (const item of before === "" ? items : []) {
    if (isBegun(draftOf(item, ""))) {
      keep(draftOf(item, ""), "draft", reviewerName, item.id);
      keep(null, "draft", "", item.id);
    }
  }
  showProgress();
  show(current);
  if (before !== "") say(`The reviews of ${before} are kept under that name.`);
}

function save() {
  changeReviewer();
  if (reviewerName === "") {
    reviewer.focus();
    return say("Enter your name as the reviewer, then save.");
  }
  const drafts = items.map((item) => [item, draftOf(item)]);
  const reviews = drafts
    .filter(([, draft]) => isFinished(draft))
    .map(([{ dataset }, draft]) => ({
      assertion: { id: decodeURIComponent(dataset.id), schemaVersion: "ebo.behavior-assertion/v1", digest: dataset.digest },
      state: draft.state,
      rationale: draft.rationale.toWellFormed(),
      decidedAt: draft.decidedAt,
    }));
  if (reviews.length === 0) return say("Nothing to save yet: a review needs both a state and a rationale.");

  const saved = {
    schemaVersion: "ebo.saved-reviews/v1",
    selection: { schemaVersion: "ebo.review-sample/v1", digest: selection },
    reviewer: { kind: "human", id: reviewerName.toWellFormed() },
    reviews,
  };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 2), "\n"], { type: "application/json" }));
  link.download = `reviews-${reviewerName.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.json`;
  link.click();
  const unfinished = drafts.flatMap(([, draft], i) => (isBegun(draft) && !isFinished(draft) ? [i + 1] : []));
  const leftOut = unfinished.length > 0 ? ` Left out as unfinished: ${unfinished.join(", ")}.` : "";
  say(`Saved ${reviews.length} of ${items.length} reviews as ${link.download}.${leftOut}`);
}

const keys = new Map([
  ...states.map((_, i) => [String(i + 1), () => choose(i)]),
  ["j", () => show(current + 1)],
  ["k", () => show(current - 1)],
  ["u", showUnfinished],
  ["r", () => rationale.focus()],
  ["m", () => hideModel.click()],
  ["s", save],
  ["?", () => byId("help").showModal()],
]);

function actionFor(event) {
  const modified = event.ctrlKey || event.metaKey;
  if (byId("help").open || event.isComposing) return undefined;
  if (event.key === "Enter" && modified) return showUnfinished;
  if (event.target === reviewer && event.key === "Enter") return leaveField;
  if (event.target === rationale || event.target === reviewer) return event.key === "Escape" ? leaveField : undefined;
  return modified || event.altKey ? undefined : keys.get(event.key);
}

byId("show-help").addEventListener("click", keys.get("?"));
if (items.length > 0) {
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  form.addEventListener("input", keepDraft);
  form.addEventListener("submit", (event) => event.preventDefault());
  reviewer.addEventListener("change", changeReviewer);
  byId("save").addEventListener("click", save);
  byId("previous").addEventListener("click", keys.get("k"));
  byId("next").addEventListener("click", keys.get("j"));
  addEventListener("hashchange", () => showAddressed(current));
  addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());

  form.hidden = false;
  reviewer.value = reviewerName;
  showProgress();
  showAddressed(recall("position") ?? 0);
  if (reviewerName === "") say("Enter your name above, then press 1 to 4 to decide. Press ? for help.");
}
