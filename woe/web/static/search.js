// The address holds the whole state of the page, so every view can be shared.
import { badge, count, counted, element, fetchJson, highlighted, show } from "./common.js";

const GROUPS = { rel: "relation", arg1: "argument 1", arg2: "argument 2" };
const [PAGE, MOST] = [100, 1000];
const given = new URLSearchParams(location.search);
const limit = Math.min(Number(given.get("limit")) || PAGE, MOST);

const link = (text, parameters) => element("a", { href: `/?${new URLSearchParams(parameters)}` }, text);
const changed = (changes) => ({ ...Object.fromEntries(given), ...changes });

function part(fact, name) {
  if (name === "rel") return element("span", { className: "relation" }, fact.rel);
  const kind = fact.kinds[name === "arg1" ? 0 : 1];
  return ["name", "common"].includes(kind) ? link(fact[name], { entity: fact[name] }) : fact[name];
}

function quotation({ doc, sentence, spans }) {
  const source = /^https?:\/\//.test(doc) ? element("a", { href: doc }, doc) : doc;
  return element("blockquote", {}, ...highlighted(sentence, spans),
    element("span", { className: "source" }, source));
}

function factRow(fact, open = false) {
  const summary = element("summary", {}, counted(fact.support, "sentence"));
  const sources = element("details", { open }, summary, ...fact.evidence.map(quotation));
  if (fact.support > fact.evidence.length) {
    summary.addEventListener("click", async () => {
      const { evidence } = await fetchJson(`/api/facts/${fact.id}?evidence=100`);
      sources.querySelectorAll("blockquote").forEach((old) => old.remove());
      sources.append(...evidence.map(quotation));
    }, { once: true });
  }
  return element("div", { className: "fact" },
    part(fact, "arg1"), " ", part(fact, "rel"), " ", part(fact, "arg2"),
    fact.extra.map((text) => ` ${text}`).join(""), ...fact.marks.map(badge), sources);
}

const section = (title, note, rows) => element("section", {}, element("h2", {}, title, count(note)), ...rows);

function showFacts(facts) {
  if (!facts.length) return show("Nothing found. Try fewer words.");
  const usual = !given.get("rel") ? "rel" : given.get("arg2") ? "arg2" : "arg1";
  const by = Object.hasOwn(GROUPS, given.get("group")) ? given.get("group") : usual;
  const choices = Object.entries(GROUPS).map(([name, label]) =>
    Object.assign(link(label, changed({ group: name })), { ariaCurrent: name === by ? "true" : null }));
  const more = facts.length === limit && limit < MOST ? [link("Show more", changed({ limit: MOST }))] : [];
  const groups = [...Map.groupBy(facts, (fact) => fact[by].toLowerCase()).values()];
  show([`${counted(facts.length, "fact")}. Group by:`, ...choices, ...more], groups.map((own) =>
    section(part(own[0], by), counted(own.length, "fact"), own.map((fact) => factRow(fact, fact === facts[0])))));
}

function showAnswers(answers) {
  show(counted(answers.length, "answer"), answers.map(({ answer, support, facts }, rank) =>
    section(answer, counted(support, "sentence"), facts.map((fact) => factRow(fact, rank === 0)))));
}

async function search() {
  const question = given.get("q")?.trim();
  const query = (parameters) => fetchJson(`/api/query?${new URLSearchParams({ ...parameters, limit })}`);
  if (question) {
    // Capitalised words with no question mark are a name to look up.
    const isName = question.split(/\s+/).every((word) => /^\p{Lu}/u.test(word)) && !question.endsWith("?");
    const answers = isName ? [] : await fetchJson(`/api/ask?${new URLSearchParams({ q: question })}`);
    return answers.length ? showAnswers(answers) : showFacts(await query({ entity: question }));
  }
  showFacts(await query(Object.fromEntries(given)));
}

for (const input of document.querySelectorAll("input")) {
  if (input.type === "checkbox") input.checked = given.has(input.name);
  else input.value = given.get(input.name) ?? (input.name === "q" && given.get("entity") || "");
}
search().catch((error) => show(error.message));
