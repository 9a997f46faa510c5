"""The `pynq-ntru` command: a module for each subcommand."""
