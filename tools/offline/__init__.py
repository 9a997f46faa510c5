"""One file that installs the package on a board with no internet."""
