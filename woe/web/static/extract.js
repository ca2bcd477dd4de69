import { badge, count, counted, element, fetchJson, highlighted, show } from "./common.js";

const MARKS = ["negated", "modal", "attributed", "conditional", "question"];
const form = document.getElementById("extract");

function factRow(fact) {
  const marks = MARKS.filter((name) => fact[name]).map((name) =>
    badge(fact[name] === true ? name : `${name}: ${fact[name]}`));
  const part = (name, text) => element("mark", { className: name }, text);
  const entity = (name) => {
    const meant = fact.entities[name];
    return meant && !fact[name].includes(meant) ? ` = ${meant} ` : " ";
  };
  return element("div", { className: "fact" },
    part("arg1", fact.arg1), entity("arg1"), part("rel", fact.rel), " ",
    part("arg2", [fact.arg2, ...fact.extra].join(" | ")), entity("arg2"),
    count(fact.confidence.toFixed(2)), ...marks,
    element("details", {}, element("summary", {}, fact.pattern),
      element("blockquote", {}, ...highlighted(fact.sentence, fact.spans))));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const body = JSON.stringify(Object.fromEntries(new FormData(form)));
    const facts = await fetchJson("/api/extract", { method: "POST", body });
    const sentences = [...Map.groupBy(facts, (fact) => fact.start).values()];
    show(facts.length ? counted(facts.length, "fact") : "No facts found. woe reads English prose.",
      sentences.map((own) =>
        element("section", {}, element("h2", {}, own[0].sentence), ...own.map(factRow))));
  } catch (error) {
    show(error.message);
  }
});

form.text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
