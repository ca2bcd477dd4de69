// Text reaches the page only as text nodes, never as markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const badge = (text) => element("span", { className: "badge" }, text);
export const count = (text) => element("span", { className: "count" }, text);

export function show(status, sections = []) {
  document.getElementById("status").replaceChildren(...[status].flat());
  document.getElementById("results").replaceChildren(...sections);
}

export async function fetchJson(url, options) {
  const response = await fetch(url, options);
  const content = await response.json();
  if (!response.ok) throw new Error(content.error);
  return content;
}

// Spans count code points, as Python does; a JavaScript string does not.
export function highlighted(sentence, spans) {
  const characters = [...sentence];
  const places = ["arg1", "rel", "arg2"]
    .flatMap((part) => spans[part].map(([start, end]) => ({ start, end, part })))
    .sort((a, b) => a.start - b.start);
  const pieces = [];
  let position = 0;
  for (const { start, end, part } of places) {
    if (start < position) continue;
    const words = characters.slice(start, end).join("");
    pieces.push(characters.slice(position, start).join(""), element("mark", { className: part }, words));
    position = end;
  }
  return [...pieces, characters.slice(position).join("")];
}
