"""What people read: the page, and figures for print."""

FIGURES = {
    "complexity": (
        "Complexity in each window, as points, a smoothed line and each term's mean. The bands are"
        " the range over shuffled ballots."
    ),
    "instability": (
        "Left: instability in each window, near 0 if the best classification survives resampling"
        " the roll calls, and near 1 for noise. Right: complexity had each run stopped after so"
        " many cuts, as the median and the middle 80% of windows."
    ),
    "blocs": (
        "A bar is a bloc in one window, as tall as it has members. Ribbons carry members to the"
        " next window, in the colour of the bloc that they leave."
    ),
    "seats": "The members in one window, coloured by bloc and, in the same seats, by party.",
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
