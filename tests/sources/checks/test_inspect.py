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
    for finding in ("members in columns", "2021-01-01 to 2021-12-04", "1 month: none usable"):
        assert finding in result.stdout
    again = inspect(save("config.yaml", result.stdout))
    assert again.exit_code == 0
    assert "3 months: 4 of 4 usable" in again.stdout
    assert "1 month" not in again.stdout


def test_unknown_codes_still_give_a_config_to_fill_in(save):
    result = inspect(save("v.csv", monthly(1, 6)))
    assert result.exit_code == 1
    assert "Unknown vote codes" in result.stderr
    filled = result.stdout.replace("'1': '?'", "'1': yes").replace("'6': '?'", "'6': no")
    assert "96: yes 48, no 48" in inspect(save("config.yaml", filled)).stdout


def test_a_publishers_file_gets_a_hint(save):
    result = inspect(
        save("S001_votes.csv", "congress,chamber,rollnumber,icpsr,cast_code\n1,S,1,1,1")
    )
    assert "--source voteview" in result.stdout
