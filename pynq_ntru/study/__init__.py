"""Measuring, modelling and plotting what the overlays gain."""
