// The reader's place is all in the address: chamber, term, section, window, member and rollcall.

const currentPlace = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The address of a place that differs from the present one by `changes`. Any card is closed. */
function addressOf(changes) {
  const { member, rollcall, ...kept } = currentPlace();
  const { chamber } = document.querySelector("article.current").dataset;
  const entries = Object.entries({ chamber, ...kept, ...changes });
  return `#${new URLSearchParams(entries.filter(([, value]) => value !== undefined))}`;
}

function go(changes) {
  location.hash = addressOf(changes);
}

function linkTo(changes, ...children) {
  return element("a", { href: addressOf(changes), "data-go": JSON.stringify(changes) }, ...children);
}

/** Links keep the rest of the reader's place, also when they are copied. */
function updateLinks(root) {
  for (const link of root.querySelectorAll("[data-go]")) link.href = addressOf(JSON.parse(link.dataset.go));
}

const memberLink = (view, id) => linkTo({ member: id }, view.names.get(id));

/** Names as running text, for copying. Semicolons part them, as a name may hold a comma. */
function listNames(view, ids) {
  return ids.flatMap((id, i) => [i ? "; " : "", memberLink(view, id)]);
}
