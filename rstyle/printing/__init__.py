"""R's number formatting and console layouts. Takes plain values and knows no model."""
