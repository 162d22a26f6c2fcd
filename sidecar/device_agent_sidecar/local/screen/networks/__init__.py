"""Runs the project's own ONNX networks. `training/README.md` is their model card."""
