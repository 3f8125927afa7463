"""The page, on a laptop or a Hugging Face Space. It takes the options of `jdsum serve`."""

import os
import sys

if __name__ == "__main__":
    if os.environ.get("SPACES_ZERO_GPU", "").lower() in ("1", "true"):
        import spaces  # noqa: F401  (it has to patch torch before anything touches CUDA)

        from jdsum.ui.server import serve

        serve(zero_gpu=True)
    else:
        from jdsum.cli import main

        sys.exit(main(["serve", *sys.argv[1:]]))
