import sys

from jdsum.cli import main

sys.exit(main())
