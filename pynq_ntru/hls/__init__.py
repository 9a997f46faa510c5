"""High-level synthesis with Veriloggen: what the families' descriptions are written in.

Only the process that compiles a description imports these modules.
"""
