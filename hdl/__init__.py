"""The Verilog sources, installed as package data."""
