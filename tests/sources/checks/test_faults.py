"""The faults that real sources have, all of which the assembling step handles."""

import random
from datetime import date, timedelta

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from hemicycle.ballots import VOTES
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks import ordering, raw
from hemicycle.sources.formats import delimited

HEADER = "date,rollcall,member,name,party,vote\n"


def table(*rows):
    """Rows whose date is given as a day of March 2021."""
    return HEADER + "".join(f"2021-03-{row}\n" for row in rows)


def test_ids_are_text_and_names_are_not_keys(read):
    ids = ["NA", "007", "null", "14009.0"]
    result = read(table(*(f"01,1,{member},Sam Lee,,yes" for member in ids), "02,2,14009,,,no"))
    assert result.names == dict.fromkeys(["007", "14009", "NA", "null"], "Sam Lee")


def test_a_bare_id_is_the_members_only_if_it_repeats(read):
    text = "id,date,rollcall,name,vote\n{},2021-03-01,1,Al,yes\n{},2021-03-01,2,Al,no\n"
    assert read(text.format(8, 8)).names == {"8": "Al"}
    assert read(text.format(1, 2)).names == {"Al": "Al"}


def test_a_switcher_is_one_person_with_the_party_of_each_ballot(read):
    parties = ["Red", "", "Non-Attached", "Blue"]
    result = read(table(*(f"0{n},{n},1,Al,{party},yes" for n, party in enumerate(parties, 1))))
    assert [ballot.split()[3] for ballot in result.ballots] == ["Red", "-", "-", "Blue"]
    assert list(result.votes["party"].cat.categories) == ["Blue", "Red"]
    assert result.quality["Ballots without a party"] == 2


def test_parties_and_people_can_be_declared(read):
    text = table("01,1,1,Al,NA,yes", "02,2,9,Al,Reds,no")
    result = read(text, no_party=[], parties={"reds": "Red"}, same_member={9: 1})
    assert result.ballots == ["2021-03-01 1 1 NA yes", "2021-03-02 2 1 Red no"]


def test_a_repeated_ballot_is_dropped_and_counted(read):
    result = read(table("01,1,1,Al,Red,yes", "01,1,1,Al,Red,Yea", "01,1,1,Al,,yes"))
    assert result.ballots == ["2021-03-01 1 1 Red yes"]
    assert result.quality["Repeated ballots"] == 2


@pytest.mark.parametrize(
    "rival", ["Al Bo,Red,no", "Al Bo,Red,absent", "Al Bo,Blue,yes", "Cy Bo,Red,yes"]
)
def test_conflicting_ballots_are_an_error_that_gives_the_rows(read, rival):
    text = table("01,1,1,Al Bo,Red,yes", "01,1,2,Di,Red,yes", f"01,1,1,{rival}")
    with pytest.raises(HemicycleError, match=r"votes.csv, rows 2, 4: member '1' has conflicting"):
        read(text)
    result = read(text, drop_conflicts=True)
    assert result.ballots == ["2021-03-01 1 2 Red yes"]
    assert result.quality["Conflicting ballots"] == 2


def test_several_people_under_one_id_are_an_error_but_a_new_surname_is_not(read):
    with pytest.raises(HemicycleError, match=r"id '1': 'Al Bo' in .*row 2; 'Cy Do' in .*row 3"):
        read(table("01,1,1,Al Bo,,yes", "02,2,1,Cy Do,,yes"))
    result = read(table("01,1,1,Al Bo,,yes", "02,2,1,Al Do,,yes", "03,3,1,Al Bo,,no"))
    assert result.names == {"1": "Al Bo"}


def test_unknown_codes_are_listed_and_numbers_always_need_a_map(read):
    text = table("01,1,1,,,1", "01,1,2,,,1", "01,1,3,,,maybe", "01,1,4,,,", "01,1,5,,,0")
    with pytest.raises(HemicycleError, match=r"'' \(1 .*'0' \(1 .*'1' \(2 .*'maybe' \(1 "):
        read(text)
    result = read(text, codes={1: "no", "MAYBE": "abstain", "": "absent", 0: "not_in_office"})
    assert result.tally == [0, 2, 1, 1]
    assert result.quality["Entries without a ballot"] == 1


def test_time_in_office_is_inferred_unless_the_source_records_it(read):
    rows = [f"0{day},{day},a,,Red,yes" for day in range(1, 6)] + [
        "02,2,b,,Red,no",
        "04,4,b,,Blue,no",
    ]
    result = read(table(*rows))
    assert [ballot[8:] for ballot in result.ballots if " b " in ballot] == [
        "02 2 b Red no",
        "03 3 b Red absent",
        "04 4 b Blue no",
    ]
    assert result.quality["Absences inferred"] == 1
    assert "Absences inferred" not in read(table(*rows, "01,1,c,,,absent")).quality
    assert "Absences inferred" not in read(table(*rows), codes={0: "not_in_office"}).quality


def test_an_id_on_several_days_is_reused_or_past_midnight_or_wrong(read):
    reused = read(table("01,1,a,,,yes", "02,1,a,,,no"))
    assert list(reused.rollcalls["rollcall"]) == ["2021-03-01:1", "2021-03-02:1"]
    midnight = read(table("01,1,a,,,yes", "02,1,b,,,no"))
    assert midnight.ballots == ["2021-03-01 1 a - yes", "2021-03-01 1 b - no"]
    with pytest.raises(HemicycleError, match=r"2021-03-01 in .*row 2; 2021-03-21 in .*row 3"):
        read(table("01,1,a,,,yes", "21,1,b,,,no"))


def test_a_blank_date_or_chamber_does_not_split_a_roll_call(read):
    result = read(
        """
        date,chamber,rollcall,member,vote
        2021-03-01,Senate,1,a,yes
        ,senate,1,b,yes
        2021-03-01,,1,c,no
        """
    )
    assert result.rollcalls[["chamber", "yes", "no"]].to_numpy().tolist() == [["Senate", 2, 1]]


def random_ballots(rng):
    """Two chambers and three terms whose numbers restart, and members who come and go."""
    ballots = []
    for chamber in "LU":
        for term in range(3):
            members = rng.sample(range(12), 7)
            for number in range(1, rng.randint(3, 12)):
                day = date(2020 + term, 1, 1) + timedelta(rng.randrange(6))
                for member in rng.sample(members, rng.randint(1, 7)):
                    described = (str(member), rng.choice("AB"), rng.choice(VOTES[:3]))
                    ballots.append((day, chamber, term, number, *described))
    return sorted(ballots)


def plainly_completed(ballots):
    """The rule for inferring absences, by brute force."""
    complete = []
    for day, chamber, term, number in sorted({ballot[:4] for ballot in ballots}):
        for member in sorted({b[4] for b in ballots if b[1:3] == (chamber, term)}):
            own = [b for b in ballots if (b[1], b[4]) == (chamber, member)]
            if own[0][0] <= day <= own[-1][0]:
                in_term = [b for b in own if b[2] == term]
                so_far = [b for b in in_term if b[:4] <= (day, chamber, term, number)]
                last = so_far[-1] if so_far else in_term[0]
                vote = last[6] if last[3] == number else "absent"
                complete.append(f"{day} {chamber}:{term}:{number} {member} {last[5]} {vote}")
    return complete


@pytest.mark.parametrize("seed", range(8))
def test_records_match_brute_force_in_any_order_and_batch_size(read, tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    ballots = random_ballots(rng)
    rows = [",".join(map(str, ballot)) for ballot in ballots + rng.choices(ballots, k=9)]
    written = []
    for attempt in ("whole", "in pieces"):
        rng.shuffle(rows)
        result = read("date,chamber,term,rollcall,member,party,vote\n" + "\n".join(rows))
        assert result.ballots == plainly_completed(ballots)
        assert result.quality["Repeated ballots"] == 9
        result.records.write(tmp_path / attempt)
        written.append({file.name: file.read_bytes() for file in (tmp_path / attempt).iterdir()})
        monkeypatch.setattr(delimited, "_PIECE_BYTES", 500)
        for module in (raw, ordering):
            monkeypatch.setattr(module, "BATCH", 17)
    assert len(written[0]) == 4
    assert written[0] == written[1]


def test_written_tables_have_the_promised_types(read, tmp_path):
    read(table("01,10,1,,,no", "01,2,1,,,no")).records.write(tmp_path)
    for name in ("votes", "rollcalls"):
        assert pq.read_schema(tmp_path / f"{name}.parquet").field("date").type == pa.date32()
    votes = pd.read_parquet(tmp_path / "votes.parquet")
    assert list(votes) == ["date", "rollcall", "member", "party", "vote"]
    assert list(votes["rollcall"]) == ["2", "10"]
    assert tuple(votes["vote"].cat.categories) == VOTES
    assert votes["party"].isna().all()


def test_a_mark_for_a_missing_value_is_no_roll_call(read):
    with pytest.raises(HemicycleError, match="row 3: the ballot has no roll call"):
        read(table("01,1,1,,,yes", "01,NaN,2,,,no"))
