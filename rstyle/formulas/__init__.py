"""From a formula to a model matrix: terms, the model frame, contrasts, transforms and the design."""
