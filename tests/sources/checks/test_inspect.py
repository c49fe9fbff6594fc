from click.testing import CliRunner

from hemicycle.cli import main


def inspect(*arguments):
    return CliRunner().invoke(main, ["inspect", *map(str, arguments)])


def monthly(yes, no):
    """Four roll calls a month for a year."""
    rows = [f"{m}-{n},2021-{m:02}-0{n},{yes},{no}\n" for m in range(1, 13) for n in range(1, 5)]
    return "rollcall,date,Al,Bo\n" + "".join(rows)


def test_the_output_is_a_config_with_a_window_that_works(save):
    result = inspect(save("v.csv", monthly("aye", "nay")))
    for finding in ("members in columns", "2021-01-01 to 2021-12-04", "with 2 members each"):
        assert finding in result.stdout
    again = inspect(save("config.yaml", result.stdout))
    assert again.exit_code == 0
    assert "6 months: 2 of 2 usable" in again.stdout


def test_unknown_codes_still_give_a_config_to_fill_in(save):
    result = inspect(save("v.csv", monthly(1, 6)))
    assert result.exit_code == 1
    assert "Unknown vote codes" in result.stderr
    filled = result.stdout.replace("'1': '?'", "'1': yes").replace("'6': '?'", "'6': no")
    assert "96: yes 48, no 48" in inspect(save("config.yaml", filled)).stdout


def test_windows_that_hold_little_of_the_chamber_are_not_called_usable(save):
    def sitting(month, n_voting):
        votes = ",".join((["yes", "no"] * 10)[:n_voting] + ["absent"] * (20 - n_voting))
        return "".join(f"{month}-{day},2021-0{month}-{day},{votes}\n" for day in range(10, 22))

    header = "rollcall,date," + ",".join(f"m{n}" for n in range(20)) + "\n"
    path = save("v.csv", header + sitting(1, 20) + sitting(2, 3) + sitting(3, 18))
    printed = inspect(path, "--set", "window.length=1 month").stdout
    assert "2 of 3 usable, with 18 to 20 members each" in printed
    assert "# IMPORTANT   Windows without a value: 1." in printed


def test_undated_data_is_said_to_be_so(save):
    result = inspect(save("v.csv", "member,a,b\n1,yes,no\n2,no,no\n"))
    assert "# Dates       none given" in result.stdout
    assert "# IMPORTANT   Roll calls without dates: 2." in result.stdout


def test_a_publishers_file_is_recognised(save):
    header = "congress,chamber,rollnumber,icpsr,cast_code\n"
    result = inspect(save("S001_votes.csv", header + "1,Senate,1,1,1"))
    assert "# Source      voteview" in result.stdout
    assert "source: voteview" in result.stdout
