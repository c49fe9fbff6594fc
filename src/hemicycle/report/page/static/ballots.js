// Roll calls with every ballot, unpacked when they are first needed: see ballots.py.

const VOTES = ["Yes", "No", "Abstained", "Did not vote"];
const ABSENT = 3;

/** A ballot is a digit: its place in VOTES, plus 4 if it went against the party's line. */
const voteOf = (ballots, seat) => ballots.charCodeAt(seat) & 3;
const isAgainstLine = (ballots, seat) => ballots[seat] >= "4";
const isInOffice = (ballots, seat) => ballots[seat] !== ".";

/** All roll calls that the page holds, in order of time. Each knows the `members` of its `ballots`. */
function loadRollcalls(view) {
  const holders = [...view.article.querySelectorAll("[data-ballots]")];
  view.rollcalls ??= Promise.all(holders.map(unpack)).then((parts) =>
    parts.flatMap(({ members, term, rollcalls, ballots }) =>
      rollcalls.id.map((_, i) => {
        const rollcall = { members, term, ballots: ballots.slice(i * members.length, (i + 1) * members.length) };
        for (const column in rollcalls) rollcall[column] = rollcalls[column][i];
        return rollcall;
      }),
    ),
  );
  return view.rollcalls;
}

function tabulateRollcalls(view, title, rollcalls, columns, cellsOf) {
  return {
    title,
    columns: [view.timeColumn, ["Roll call", "rollcall"], ...columns],
    rows: rollcalls.map((r) => [r.date ?? r.position, [r.id, r.title], ...cellsOf(r)]).reverse(),
  };
}

function listRollcalls(view, rollcalls) {
  const headings = [...VOTES.slice(0, ABSENT), ...(view.hasParties ? ["Rebels"] : [])];
  const cellsOf = ({ yes, no, abstain, rebels }) => [yes, no, abstain, rebels].slice(0, headings.length);
  return tabulateRollcalls(view, "Roll calls", rollcalls, headings.map((heading) => [heading, "count"]), cellsOf);
}

/** Those in office, each with their party of that day. */
function ballotsOf(view, { members, ballots, position }) {
  return members.flatMap((member, seat) => {
    if (!isInOffice(ballots, seat)) return [];
    const [, party] = view.partySpells.get(member).findLast(([first]) => first <= position);
    return { member, party, vote: voteOf(ballots, seat), againstLine: isAgainstLine(ballots, seat) };
  });
}

/** The roll calls in which a member was in office, each with the member's `seat`. */
function careerOf(member, rollcalls) {
  let members, seat;
  return rollcalls.flatMap((rollcall) => {
    if (rollcall.members !== members) seat = (members = rollcall.members).indexOf(member);
    return seat >= 0 && isInOffice(rollcall.ballots, seat) ? { ...rollcall, seat } : [];
  });
}

/** Rows of colleague, share of like votes and number compared, for one term of a career. */
function compareColleagues(view, career) {
  const counts = (ballots, seat) =>
    isInOffice(ballots, seat) && (view.absenceIsPosition || voteOf(ballots, seat) !== ABSENT);
  const { members, seat } = career[0];
  const [alike, both] = [0, 0].map(() => new Uint32Array(members.length));
  for (const { ballots } of career) {
    if (!counts(ballots, seat)) continue;
    for (let other = 0; other < members.length; other++) {
      if (!counts(ballots, other)) continue;
      both[other]++;
      alike[other] += voteOf(ballots, other) === voteOf(ballots, seat);
    }
  }
  // Someone who shared a handful of votes would top the list by luck.
  return range(members.length)
    .filter((other) => other !== seat && both[other] && 4 * both[other] >= both[seat])
    .map((other) => [members[other], alike[other] / both[other], both[other]])
    .sort((a, b) => b[1] - a[1] || b[2] - a[2]);
}
