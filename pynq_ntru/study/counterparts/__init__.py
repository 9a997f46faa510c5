"""Our counterpart of each result figure and table of the paper that `study.paper` names."""
