"""R's values and the helpers that work on them: vectors, labelled results, options and errors."""
