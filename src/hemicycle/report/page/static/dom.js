// The scripts are joined into one module. Users' text only ever enters the page as text nodes.

const SVG_TAGS = new Set(["svg", "circle", "path", "text"]);

/** An element. Attributes that start with "on" are listeners, and string children are text. */
function element(tag, attributes = {}, ...children) {
  const made = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat());
  return made;
}

/** The elements under `root` that have a `data-part`, by that name. */
function partsOf(root) {
  const parts = [...root.querySelectorAll("[data-part]")];
  return Object.fromEntries(parts.map((part) => [part.dataset.part, part]));
}

/** The content of an element that holds deflated JSON in Base64. */
function unpack(holder) {
  const text = atob(holder.textContent);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function mark(colour) {
  return element("i", { class: "mark dot", style: `color:${colour}` });
}

function note(...children) {
  return element("p", { class: "note" }, ...children);
}

/** One bar of coloured pieces, each as long as its `size`. */
function stackedBar(pieces) {
  const piece = ({ size, colour }) => element("i", { style: `flex:${size};background:${colour}` });
  return element("span", { class: "bar" }, pieces.filter(({ size }) => size > 0).map(piece));
}

/** Listeners that show the lines of `tell(event)` beside the pointer. */
function tooltip(tell) {
  const box = document.querySelector(".tooltip");
  return {
    onpointerleave: () => (box.hidden = true),
    onpointermove(event) {
      box.textContent = tell(event).filter(Boolean).join("\n");
      box.hidden = !box.textContent;
      box.style.left = `${Math.min(event.clientX + 14, innerWidth - box.offsetWidth - 4)}px`;
      box.style.top = `${Math.min(event.clientY + 14, innerHeight - box.offsetHeight - 4)}px`;
    },
  };
}

function press(buttons, isPressed) {
  for (const button of buttons) button.setAttribute("aria-pressed", isPressed(button));
}

const range = (n) => [...Array(n).keys()];
const thousands = (n) => n.toLocaleString("en");
const counted = (n, noun, plural = `${noun}s`) => `${thousands(n)} ${n === 1 ? noun : plural}`;
const percent = (share) => `${Math.round(100 * share)}%`;

/** Each distinct value with its total weight, the heaviest first. */
function tally(values, weightOf = () => 1) {
  const totals = new Map();
  values.forEach((value, i) => totals.set(value, (totals.get(value) ?? 0) + weightOf(i)));
  return [...totals].sort((a, b) => b[1] - a[1]);
}
