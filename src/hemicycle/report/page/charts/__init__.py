"""The page's interactive charts, as plain Plotly specifications."""
