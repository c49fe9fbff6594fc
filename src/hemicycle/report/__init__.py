"""What people read: the page, and figures for print."""

FIGURES = {
    "complexity": (
        "Standardised complexity in each window with its 95% interval, smoothed, and as each term's"
        " mean. The wide bands are the range for shuffled ballots. K-means has another denominator,"
        " so compare the shapes of the two series and not their heights."
    ),
    "raw_complexity": (
        "The share of distinct classifications among all that repeated runs generate, on all of a"
        " window's members and roll calls. It rises with the number of roll calls."
    ),
    "instability": (
        "Left: instability in each window, near 0 if the best classification survives resampling"
        " the roll calls, and near 1 for noise. Right: complexity had each run stopped after so"
        " many cuts, as the median and the middle 80% of windows."
    ),
    "blocs": (
        "A bar is a bloc in one window, as tall as it has members. Ribbons carry members to the"
        " next window, in the colour of the bloc that they leave. Blocs bear their latest names."
    ),
    "seats": (
        "The members at the end of the latest term, by bloc and, in the same seats, by party."
        " Blocs, and the members within each, sit in the order of their positions."
    ),
    "positions": (
        "Each member's ideal point in the latest term. Members who vote alike stand close together."
        " If only one dimension beats chance, they stand in order, with 95% intervals."
    ),
    "rebels": (
        "The members who most often voted yes against their party's no, or the reverse, in the"
        " latest term, with the share of their ballots. Free votes count too."
    ),
    "comparison": (
        "The DAA against K-means at the same number of classes, as means over windows: agreement"
        " between runs and with parties (adjusted Rand index), and the size of the largest class."
    ),
    "cohesion": (
        "For each of the largest parties: Hix, Noury and Roland's agreement index, which counts"
        " yes, no and abstention, and the share of ballots cast."
    ),
}
"""Each figure's caption, by the name of its module in `figures` and of its files."""
