"""`python -m pynq_ntru` is the `pynq-ntru` command."""

import sys

from .cli.main import main

sys.exit(main())
