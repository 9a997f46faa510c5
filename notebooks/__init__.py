"""The tutorial notebooks, installed for `pynq get-notebooks` to deliver."""
