// Showing one article at a time, and bringing each to life when it is first seen.

async function start(article) {
  article.dataset.state = "starting";
  const view = await unpack(article.querySelector("[data-packed]"));
  let explorer;
  if (view.members) {
    explorer = new Explorer(article, view, (member) => search.open(member));
    await explorer.load();
  }
  const search = explorer && new MemberSearch(article, view, (member) => explorer.ring(member));
  await drawCharts(article, view.charts, (number) => explorer.open(number));
  article.dataset.state = "ready";
}

function route() {
  const target = document.getElementById(location.hash.slice(1));
  const article = target?.closest("article") ?? document.querySelector("article");
  for (const other of document.querySelectorAll("article")) {
    other.classList.toggle("current", other === article);
  }
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.setAttribute("aria-current", tab.hash === `#${article.id}`);
  }
  document.querySelector(".tabs [aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
  if (target === article) scrollTo(0, 0);
  else target?.scrollIntoView();
  // Charts that were hidden while the window changed size have missed that.
  article.querySelectorAll(".js-plotly-plot").forEach((chart) => Plotly.Plots.resize(chart));
  if (!article.dataset.state) start(article);
}

addEventListener("hashchange", route);
route();
