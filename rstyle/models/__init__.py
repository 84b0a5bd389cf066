"""The models. Each keeps its fit, its inference and its report apart."""
