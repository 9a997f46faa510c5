"""Keys on disk, and data of any size. docs/formats.md specifies both formats."""
