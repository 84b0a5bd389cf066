"""Draw the pictures in the README and the docs: `python tools/draw_images.py`."""

from pathlib import Path

from rstyle import data, lm, plot, plsr, validationplot

IMAGES = Path(__file__).parents[1] / "docs" / "images"

cars, gasoline = data("cars"), data("gasoline")
plot(lm("dist ~ speed", cars)).savefig(IMAGES / "cars-diagnostics.png", dpi=90)
fit = plsr("octane ~ NIR", ncomp=10, data=gasoline, validation="LOO")
validationplot(fit, legendpos="topright").savefig(IMAGES / "validation.png", dpi=90)
