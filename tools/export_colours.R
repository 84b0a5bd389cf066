# Writes R's colour names, which are X11's, for rstyle/plots: Rscript tools/export_colours.R
values <- rgb(t(col2rgb(colors())), maxColorValue = 255)
writeLines(paste(colors(), values), "rstyle/plots/colours.txt")
