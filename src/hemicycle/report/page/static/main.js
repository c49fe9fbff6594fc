// Showing the place that the address names, and bringing each part to life when it is first shown.

const articles = [...document.querySelectorAll("article")];
const views = new Map();
let previous = {};

async function openView(article) {
  const view = { ...(await unpack(article.querySelector("[data-view]"))), article, ballotsLimit: article.dataset.ballotsLimit ?? "" };
  for (const notice of article.querySelectorAll("[data-limit]")) notice.textContent = article.dataset[notice.dataset.limit] ?? "";
  for (const name of ["names", "memberFacts", "partySpells"]) view[name] = new Map(view[name]);
  for (const kind in view.colours) view.colours[kind] = new Map(view.colours[kind]);
  for (const picker of article.querySelectorAll("select[name]")) {
    picker.addEventListener("change", () => go({ [picker.name]: picker.value }));
  }
  // On a phone, a large bloc's names would take a dozen screens.
  for (const list of article.querySelectorAll("details.long")) list.open = innerWidth > 600;
  const rollcalls = article.querySelector('[data-part="rollcalls"]');
  if (rollcalls) {
    whenNear(rollcalls, async () => {
      const spec = listRollcalls(view, await loadRollcalls(view));
      rollcalls.replaceChildren(new Table(view, spec, "Find a roll call by its title or id").element);
    });
  }
  const workings = article.querySelector(".window");
  workings?.addEventListener("toggle", () => workings.open && showWindow(view, currentPlace().window));
  const details = [...article.querySelectorAll("[data-details]")];
  workings?.querySelector("select").append(...details.map(({ dataset }) => new Option(dataset.label, dataset.details)));
  return view;
}

/** Fill the places that the templates left for charts, tables and names, but not for other terms. */
function fillIn(view) {
  const fillers = {
    charts: (holder, numbers) => new Chart(view, holder, numbers.map((number) => view.parts[number])),
    table: (holder, number) => holder.append(new Table(view, view.parts[number], holder.dataset.search).element),
    names: (holder, number) => holder.append(...listNames(view, view.parts[number])),
  };
  for (const [kind, fill] of Object.entries(fillers)) {
    for (const holder of view.article.querySelectorAll(`[data-${kind}]:empty:not([hidden] *)`)) {
      fill(holder, JSON.parse(holder.dataset[kind]));
    }
  }
}

function showArticle(article) {
  for (const other of articles) other.classList.toggle("current", other === article);
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.setAttribute("aria-current", tab.dataset.chamber === article.dataset.chamber);
  }
  document.title = `${article.getAttribute("aria-label")} · Hemicycle`;
}

/** Returns the term that is shown: the one asked for, or else the article's first choice. */
function showTerm({ article, terms, firstTerm }, wanted) {
  const term = terms.includes(wanted) ? wanted : firstTerm;
  for (const part of article.querySelectorAll("[data-term]")) part.hidden = part.dataset.term !== term;
  for (const picker of article.querySelectorAll('select[name="term"]')) picker.value = term;
  return term;
}

async function route() {
  const address = location.hash;
  const place = currentPlace();
  const article = articles.find(({ dataset }) => dataset.chamber === place.chamber) ?? articles[0];
  showArticle(article);
  if (!views.has(article)) views.set(article, openView(article));
  const view = await views.get(article);
  if (address !== location.hash) return; // The reader has moved on.

  const term = showTerm(view, place.term);
  fillIn(view);
  updateLinks(article);
  const workings = article.querySelector(".window");
  if (workings) {
    workings.open ||= (place.window !== undefined && place.window !== previous.window) || place.section === "window";
    if (workings.open) await showWindow(view, place.window);
  }
  if (article !== previous.article || place.section !== previous.section) scrollToSection(article, place.section);
  previous = { ...place, article };
  await showCard(view, { ...place, term });
  article.dataset.state = "ready";
}

function scrollToSection(article, name) {
  const section = [...article.querySelectorAll("[data-section]")].find(({ dataset }) => dataset.section === name);
  if (!section) return previous.article && previous.article !== article && scrollTo(0, 0);
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}

/** Charts are drawn to the pixel, so the page takes the paper's width before they are printed. */
function fitToPaper(printing) {
  document.documentElement.classList.toggle("printing", printing);
  for (const list of document.querySelectorAll(".current details.long")) list.open ||= printing;
  for (const holder of document.querySelectorAll(".current .chart")) Chart.byHolder.get(holder).fit();
}

addEventListener("hashchange", route);
addEventListener("beforeprint", () => fitToPaper(true));
addEventListener("afterprint", () => fitToPaper(false));
// A link to the section that the address already names changes nothing, yet should lead there.
addEventListener("click", ({ target }) => {
  const { section } = JSON.parse(target.closest("[data-go]")?.dataset.go ?? "{}");
  if (section && section === previous.section) scrollToSection(previous.article, section);
});
route();
