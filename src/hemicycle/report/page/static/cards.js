// A member's card and a roll call's, in a dialog over the page.

const MAX_FACTS = 120; // characters
const dialog = document.querySelector("dialog");

/** Show the card that a place names, or none. */
async function showCard(view, { member, rollcall, term }) {
  if (member === undefined && rollcall === undefined) return dialog.close();
  const address = location.hash;
  const rollcalls = await loadRollcalls(view);
  if (address !== location.hash) return; // The reader has moved on.
  const [title, ...rest] =
    member === undefined ? describeRollcall(view, rollcall, rollcalls) : describeMember(view, member, term, rollcalls);
  const heading = element("h2", { id: "card-title", tabindex: -1, class: title.length > 70 ? "long" : "" }, title);
  const card = element("div", { class: "content" }, element("p", { class: "subject" }, view.title), heading, rest);
  dialog.querySelector(".content").replaceWith(card);
  if (!dialog.open) dialog.showModal();
  heading.focus();
  dialog.scrollTop = 0;
}

function titled(view, spec, remark) {
  return spec.rows.length ? [element("h3", {}, spec.title), remark && note(remark), new Table(view, spec).element] : [];
}

const stayingAway = (view) => (view.absenceIsPosition ? "A party that stayed away counts as voting no." : "");

function describeMember(view, member, term, rollcalls) {
  if (!view.names.has(member)) return ["No such member", note(`This chamber has no member with the id ${member}.`)];
  const own = ({ title, columns, rows }) =>
    titled(view, { title, columns: columns.slice(1), rows: rows.filter(([id]) => id === member).map((row) => row.slice(1)) });
  const career = careerOf(member, rollcalls);
  const dissent = career.filter(({ ballots, seat }) => isAgainstLine(ballots, seat));
  const voted = ({ ballots, seat }) => [VOTES[voteOf(ballots, seat)]];
  const shownTerm = career.some((rollcall) => rollcall.term === term) ? term : career.at(-1)?.term;
  const colleagues = {
    title: `Closest colleagues${view.terms.length > 1 ? `, term ${shownTerm}` : ""}`,
    columns: [["Member", "member"], ["Voted alike", "percent"], ["Roll calls compared", "count"]],
    rows: career.length ? compareColleagues(view, career.filter((rollcall) => rollcall.term === shownTerm)) : [],
  };
  const facts = view.memberFacts.get(member);
  const compared = view.absenceIsPosition ? "both were in office, with not voting as a choice" : "both voted";
  return [
    view.names.get(member),
    facts.length > MAX_FACTS ? element("details", {}, element("summary", {}, "What else the data has"), note(facts)) : note(facts),
    ...view.memberTables.map(own),
    view.ballotsLimit && note(view.ballotsLimit),
    titled(view, tabulateRollcalls(view, "Ballots against the party’s line", dissent, [["Vote", "text"]], voted),
      `Abstentions are listed too, though they do not count as rebellions. ${stayingAway(view)}`),
    titled(view, colleagues, `Over the roll calls in which ${compared}. Those who share under a quarter of this member’s are left out.`),
  ];
}

function describeRollcall(view, id, rollcalls) {
  const rollcall = rollcalls.find((other) => other.id === id);
  if (!rollcall) return [view.ballotsLimit ? "Not on this page" : "No such roll call", note(`This page holds no roll call with the id ${id}. ${view.ballotsLimit}`)];
  const ballots = ballotsOf(view, rollcall).sort((a, b) => compareNames(view, a.member, b.member));
  const byParty = [...Map.groupBy(ballots, ({ party }) => party)]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([party, own]) => [party, ...range(VOTES.length).map((code) => own.filter(({ vote }) => vote === code).length)]);
  const list = (title, chosen) => ({
    title,
    columns: [["Member", "member"], ["Vote", "text"], ...(view.hasParties ? [["Party", "party"]] : [])],
    rows: chosen.map(({ member, party, vote }) => [member, VOTES[vote], ...(view.hasParties ? [party] : [])]),
  });
  const { date, topic, type, yes, no, abstain, absent } = rollcall;
  const totals = [yes, no, abstain, absent].map((n, code) => `${VOTES[code]} ${thousands(n)}`).join(" · ");
  const columns = [["Party", "party"], ...VOTES.map((vote) => [vote, "count"])];
  const against = ballots.filter(({ againstLine }) => againstLine);
  return [
    rollcall.title,
    note([date && day(date), `id ${id}`, topic && `topic: ${topic}`, type].filter(Boolean).join(" · ")),
    element("p", {}, element("b", {}, totals)),
    rollcall.outcome && element("p", {}, tellOutcome(rollcall)),
    view.doubts.length > 0 && note("Before quoting these counts, read the ", linkTo({ section: "data" }, "notes on the data"), `: ${view.doubts.join("; ")}.`),
    rollcall.url && element("p", {}, element("a", { href: rollcall.url, rel: "noreferrer" }, "See it at the publisher")),
    view.hasParties && titled(view, { title: "Each party’s vote", columns, rows: byParty }),
    titled(view, list("Rebels", against.filter(({ vote }) => VOTES[vote] !== "Abstained")), stayingAway(view)),
    titled(view, list("Abstained against their party’s line", against.filter(({ vote }) => VOTES[vote] === "Abstained"))),
    element("h3", {}, "Every ballot"),
    new Table(view, list("Every ballot", ballots), "Find a member").element,
  ];
}

function tellOutcome({ outcome, basis, turned }) {
  if (outcome === "tied") return "It was a tie, and the data does not say how that was resolved.";
  const assumed = basis.endsWith(" assumed") ? `, if a ${basis.replace(" assumed", "")} decided` : "";
  return `It ${outcome}${assumed}.${turned ? " Had the rebels followed their parties, the result would have been the other." : ""}`;
}

dialog.addEventListener("close", () => {
  const { member, rollcall } = currentPlace();
  if (!dialog.open && (member ?? rollcall) !== undefined) go({});
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
