# Prints the least processor seconds of each function in `calls`, or NA if it fails or passes `limit` seconds.
options(warn = -1)
if (capabilities("ICU")) icuSetCollate(locale = "en_US")

# What an R user would write for functions that R lacks.
permutation.test <- function(fit, times) replicate(times, R2(update(fit, sample(.) ~ ., jackknife = FALSE)))
savitzkyGolay <- function(X, m, p, w) apply(X, 1, signal::sgolayfilt, signal::sgolay(p, w, m))
standardNormalVariate <- function(X) t(scale(t(X)))

seconds_of <- compiler::cmpfun(function(call, times) {
  setTimeLimit(cpu = limit, transient = TRUE)
  on.exit(setTimeLimit())
  start <- proc.time()
  for (i in seq_len(times)) call()
  sum((proc.time() - start)[1:2])
})

least_seconds <- function(call) {
  times <- 1
  each <- c()
  while (length(each) < 2 && sum(each) < 0.2) {
    seconds <- seconds_of(call, times)
    # R's clock counts whole milliseconds.
    if (seconds < 0.008) times <- 2 * times else each <- c(each, seconds / times)
  }
  min(each)
}

for (call in lapply(calls, compiler::cmpfun)) {
  sink(nullfile())
  seconds <- tryCatch(suppressMessages(least_seconds(call)), error = function(e) NA)
  sink()
  graphics.off()
  cat(seconds, "\n")
}
