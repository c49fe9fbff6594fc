"""Find the blocs that a legislature really votes in, and how coherent it is."""

import lazy_loader

# Imported on first use: a workflow job or `hemicycle --help` should not wait for scikit-learn.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
