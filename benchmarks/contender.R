# R's whole call for one piece of work. Writes seconds, added megabytes and the answer to the data's folder.
suppressMessages(library(pls))
work <- eval(parse(text = commandArgs(trailingOnly = TRUE)))
read <- function(name) {
  path <- file.path(work$folder, name)
  matrix(readBin(path, "double", file.size(path) / 8), nrow = work$rows, byrow = TRUE)
}
X <- read("x")
Y <- read("y")

if (work$components) {
  validation <- if (work$segments) {
    list(validation = "CV", segments = work$segments, segment.type = "consecutive")
  } else list(validation = "LOO")
  run <- function() {
    fit <- do.call(work$kind, c(list(Y ~ X, ncomp = work$components, scale = work$scale == 1,
                                     jackknife = work$jackknife == 1), validation))
    summary(fit)
    if (work$jackknife) jack.test(fit)
    as.vector(fit$validation$PRESS)
  }
} else {
  slopes <- paste0("x", seq_len(work$columns))
  d <- setNames(data.frame(Y, X), c("y", slopes, if (work$levels) "g"))
  if (work$levels) d$g <- factor(d$g)
  f <- reformulate(names(d)[-1], "y")
  run <- function() {
    fit <- if (work$kind == "glm") glm(f, binomial, d) else lm(f, d)
    if (work$kind == "step") fit <- step(fit)
    print(summary(fit))
    na.omit(coef(fit)[slopes])
  }
}

megabytes <- function(field) {
  as.numeric(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE))) / 1024
}
invisible(gc())
writeLines("5", "/proc/self/clear_refs")
before <- megabytes("VmRSS")
sink(nullfile())
seconds <- c()
while (length(seconds) < 1 || (sum(seconds) < 3 && length(seconds) < 300)) {
  start <- Sys.time()
  answer <- run()
  seconds <- c(seconds, as.numeric(Sys.time() - start, units = "secs"))
  if (length(seconds) == 1) added <- megabytes("VmHWM") - before
}
sink()
writeBin(c(min(seconds), added, as.vector(answer)), file.path(work$folder, "result"))
