from .api import analyse as analyse
from .api import load_source as load_source
from .clustering.estimator import DAA as DAA
from .clustering.ideal_points_estimator import IdealPoints as IdealPoints
from .clustering.levels import level_pattern as level_pattern
from .errors import HemicycleError as HemicycleError
from .results import Results as Results
from .results import load_results as load_results
