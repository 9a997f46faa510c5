"""The tests, laid out like the package and hdl/."""
