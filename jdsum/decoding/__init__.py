"""Decoding strategies and their one loop. They know a StepModel, never the model itself."""
