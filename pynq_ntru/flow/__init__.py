"""From Verilog to a bitstream: the open flow for Pynq-Z2, and Vivado's for either board."""
