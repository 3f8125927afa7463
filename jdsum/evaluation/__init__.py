"""Quality figures and the experiments on decoding."""
