"""Imports OpenVINO without its telemetry, which otherwise reports each import to its makers."""

import sys

# With this package unavailable, OpenVINO uses a stub of its own that sends nothing.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino as ov  # noqa: E402
import openvino.opset13 as ops  # noqa: E402

__all__ = ["ops", "ov"]
