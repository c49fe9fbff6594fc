// The scripts are joined into one module. Users' text only ever enters the page as text nodes.

/** An element. Attributes that start with "on" are listeners, and string children are text. */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat(2).filter(Boolean));
  return made;
}

/** The content of an element that holds deflated JSON in Base64. */
function unpack(holder) {
  const text = atob(holder.textContent);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** Call `action` once, when an element is first about to be seen. */
function whenNear(target, action) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      action();
    },
    { rootMargin: "200px" },
  );
  observer.observe(target);
}

function download(href, title, extension) {
  const name = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 110);
  element("a", { href, download: `${name}.${extension}` }).click();
}

function press(buttons, chosen) {
  for (const other of buttons) other.setAttribute("aria-pressed", other === chosen);
}

const button = (label, onclick, attributes = {}) => element("button", { onclick, ...attributes }, label);
const mark = (colour, shape = "dot") => element("i", { class: `mark ${shape}`, style: `color:${colour}` });
const note = (...children) => element("p", { class: "note" }, ...children);
const range = (n) => [...Array(n).keys()];
