"""One module for each publisher, named as its source is.

Such a module has `SOURCE`, which describes the publisher, and `read(spec, quality)`, which returns
unchecked ballots and the settings to check them by. The catalog finds it by itself.
"""
