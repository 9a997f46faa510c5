"""NTRUEncrypt on a Zynq FPGA, or on the same RTL in simulation."""
