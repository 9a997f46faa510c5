"""Our own placer, for designs too crowded for nextpnr's."""
