"""Counts single calls from Python, on armhf, for the schemes other than NTRUEncrypt."""
