"""R expressions: parse, deparse and evaluate them, and capture a call as R would show it."""
