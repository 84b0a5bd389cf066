"""What the translator must know of R's functions beyond the catalogue. All of it is from their help pages."""

import re

from rstyle.core.catalogue import TRAITS, Trait


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _having(*traits: Trait) -> frozenset[str]:
    return frozenset(name for trait in traits for name in TRAITS[trait])


NEW_PLOTS = _having("starts a plot")
PLOT_ADDITIONS = _having("adds to a plot")
GRAPHICS = _having("starts a plot", "adds to a plot", "sets up plots")
RETURNS_NULL = _having("returns NULL")
INVISIBLE = (
    RETURNS_NULL
    | NEW_PLOTS
    | PLOT_ADDITIONS
    | _having("is invisible")
    | _names("library require rm setwd source <- <<- for while repeat")
)
PRINTS_ITSELF = _having("prints as text")
SHOWS_ITS_CALL = _having("shows its call")
TAKES_R_TEXT = _having("evaluates in the data")
TAKES_FORMULA_TEXT = _having("takes a formula")
FORMULA_PLOTS = GRAPHICS & TAKES_FORMULA_TEXT
PLS_MODELS = _names("plsr pcr cppls mvr nipals nipalspcr crossval")
IN_THE_DATA = _names("subset weights offset Y_add etastart mustart select")
"""The parameters that R evaluates in the data."""
FAMILIES = _names("binomial gaussian Gamma inverse.gaussian poisson quasi quasibinomial quasipoisson")
NAMES_ITS_ITEMS = _having("names its items")
GENERICS = _names("print format summary predict coef residuals fitted anova confint vcov mean")
CLASSES = _names("default data.frame factor table htest lm glm aov anova summary.lm summary.glm mvr")
"""A script's method of one of the `GENERICS` for one of these would hide R's own."""
ALIASES = {
    **{f"{name}.{kind}": name for name in ("predict", "anova", "residuals") for kind in ("lm", "glm")},
    **{f"{name}.default": name for name in ("plot", "points", "lines", "text", "seq", "mean", "hist")},
    "summary.glm": "summary", "as.double": "as.numeric", "row.names": "rownames", "seq.int": "seq",
}  # fmt: skip
"""Methods that scripts call by name, and other spellings."""
IGNORED_BY_R = {"t.test": ("na.rm",), "cor.test": ("na.rm", "use"), "summary": ("na.rm",)}
"""Arguments that scripts often pass, and that R takes among its dots and never reads."""
NAME_OF_EACH = {
    **dict.fromkeys(("lapply", "sapply", "tapply"), "X[[i]]"),
    "by": "dd[x, ]",
    "apply": "newX[, i]",
}
"""Seen in R: the `data:` line of a test that one of these calls."""
FUNCTION_PARAMETERS = _names("FUN _fun f what family na_action distribution")

TAKES_CODE = {
    "replicate": ("expr",),
    "try": ("expr",),
    "tryCatch": ("expr", "finally_"),
    "suppressWarnings": ("expr",),
    "suppressMessages": ("expr",),
}
"""The parameters that R evaluates later or again, and that get a function of no arguments."""

SETUP = _names(
    "library require install.packages View ls gc help ? example dev.new x11 X11 windows quartz"
    " suppressPackageStartupMessages p_load getwd devAskNewPage flush.console"
)
"""Calls that prepare an R session. As statements they become comments, unless R would print something."""
PRINTS_THE_SESSION = _names("ls gc getwd")
HARMLESS_OPTIONS = _names("warn repos useFancyQuotes show.error.messages keep.source device.ask.default")

HAS_EFFECTS = _names(
    "<<- assign attach detach load sink options Sys.setlocale Sys.setenv source sys.source eval evalq RNGkind"
    " RNGversion set.seed setwd list2env q quit stop stopifnot return break next on.exit pls.options fix UseMethod"
    " := set setnames setorder setorderv setkey setkeyv setcolorder setattr"  # data.table's, which change in place
)
"""A statement that calls one of these may change what later ones do."""
WRITES_FILES = re.compile(r"write|save|download|unzip|untar|file\.(copy|rename)")
DRAWS_A_PLOT = re.compile(
    r"(?i)plot|curve|image|contour|persp|pie$|chart|heatmap|acf$|^(frame|stars|qq.*|tsdiag|truehist|boxcox|map)$"
)
MAY_DRAW_AT_RANDOM = re.compile(
    r"(?i)^r(t|f|mv.*|w?norm|unif|chisq|gamma|beta|geom|hyper|logis|lnorm|nbinom|cauchy|weibull|multinom|wishart)$"
    r"|sample|random|boot|jitter|simul|^cv|cv$|fold|partition|split|train|tune|kmeans|mvrnorm|perm|mice|sim$"
    r"|nnet|neural|rpart|gbm|boost|bagging|ranger|bart|xgb|knn|mcmc|stan|brm|impute|amelia|tsne|umap"
)

WHOLE_SCALARS = _names("length nrow ncol NROW NCOL nlevels nobs")
GIVES_POSITIONS = _names("sample which which.max which.min order seq seq_len match grep")
PYTHON_BOOLS = _names(
    "is.null is.numeric is.character is.factor is.function is.data.frame"
    " is.matrix isTRUE isFALSE identical missing exists"
)
ONLY_READS = _names(
    "length nrow ncol NROW NCOL dim names seq_along is.null is.na any all sum prod mean median sd var cor min max"
    " range quantile which which.max which.min abs sqrt exp log round cumsum diff colMeans rowMeans colSums"
    " rowSums sample cat paste paste0 sprintf"
)
"""Their results share no memory with their arguments."""
READS_BY_NAME = _names("get get0 mget dynGet eval evalq")
MAKES_FRAMES = _having("makes a frame")
KEEPS_FRAMES = _names("subset na.omit droplevels unique head tail")
MAKES_MATRICES = _names("I scale matrix as.matrix cbind rbind poly t model.matrix msc")
IGNORES_ROW_LABELS = (
    NEW_PLOTS
    | PLOT_ADDITIONS
    | _names(
        "mean median sd var sum min max range quantile IQR summary length table levels nlevels unique cor"
        " t.test cor.test shapiro.test tapply str print cat paste paste0 sort"
    )
)
COMPONENTS = _names(
    "coefficients residuals fitted.values df.residual r.squared adj.r.squared sigma fstatistic p.value statistic"
)
"""Those that a fit, a summary or a test has as an attribute, if R's has them at all."""

TIDYVERSE = _names("tidyverse dplyr tidyr tibble readr forcats purrr")
VERBS = _names(
    "filter slice mutate transmute group_by ungroup summarise summarize count tally arrange select rename distinct"
    " drop_na pivot_longer pivot_wider gather spread inner_join left_join right_join full_join semi_join anti_join"
    " pull case_when read_csv read_tsv read_delim read_table"
    " tibble data_frame tribble map slice_head slice_tail slice_min"
    " slice_max slice_sample sample_n mutate_at mutate_if mutate_all summarise_at summarise_if summarise_all"
    " summarize_at summarize_if summarize_all select_if"
)
"""The tidyverse's functions that the translator writes out, so that the catalogue has none of them."""
HIDDEN_BY_PLYR = _names("arrange count mutate rename summarise summarize")
BY_GROUP = _names("mutate transmute filter summarise summarize count tally slice distinct select")
"""The verbs whose result depends on how the data are grouped."""
KEEPS_GROUPS = _names(
    "head tail na.omit subset droplevels unique within rbind cbind bind_rows bind_cols rownames_to_column"
    " written.as print glimpse invisible suppressMessages suppressWarnings local"
)
"""Their result has the groups of their first argument."""
HOLDS_GROUPS = _names(
    "list c append rev split lapply sapply mapply Map Reduce Filter by replicate do.call try tryCatch with"
    " setNames unname replace round identity"
)
"""Their result may have or hold an argument's groups. Any other function of rstyle's drops them."""
GIVES_TIBBLES = _names("tidy glance augment read_excel read_xlsx read_xls read_dta read_sav")
"""In R these do, while rstyle's give plain data frames."""
MAKES_TIBBLES = GIVES_TIBBLES | _names(
    "tibble data_frame tribble as_tibble group_by pivot_longer pivot_wider read_csv read_tsv read_delim read_table"
)

R_DATA_SETS = _names(
    "BOD CO2 ChickWeight DNase Formaldehyde Indometh Loblolly Orange OrchardSprays Puromycin Theoph USArrests"
    " USJudgeRatings USPersonalExpenditure VADeaths WorldPhones attenu beaver1 beaver2 euro freeny.x gait iris3"
    " islands morley penguins precip quakes randu rivers sleep stack.loss stack.x state.abb state.area"
    " state.division state.name state.region state.x77 volcano"
    " HairEyeColor Titanic UCBAdmissions occupationalStatus"
)
"""Those of the datasets package that rstyle does not ship but can read."""
OTHER_DATA_SETS = _names(
    "AirPassengers BJsales EuStockMarkets JohnsonJohnson"
    " LakeHuron Nile Seatbelts"
    " UKDriverDeaths UKgas USAccDeaths WWWusage airmiles austres co2 discoveries eurodist fdeaths freeny freeny.y"
    " ldeaths lh lynx mdeaths nhtemp nottem presidents sunspot.year sunspots treering uspop"
)
"""Time series and distances, which would lose their class."""
TIBBLE_DATA_SETS = _names("diamonds economics economics_long midwest mpg msleep storms txhousing gapminder")
GROUPED_DATA_SETS = _names("ChickWeight CO2 DNase Indometh Loblolly Orange Theoph")
"""Data frames with further classes and attributes, which a port does not keep."""
OWN_PACKAGES = _names("base stats utils graphics grDevices datasets methods splines pls")

_ALTERNATIVES = {
    "statsmodels.gam or pyGAM": "gam bam",
    "scipy.optimize": "nls optim optimize optimise uniroot nlm",
    "scipy.integrate": "integrate",
    "scipy.interpolate": "approx approxfun spline splinefun smooth.spline",
    "lifelines": "coxph survfit survreg survdiff Surv",
    "statsmodels.tsa": "ts arima auto.arima acf pacf forecast stl",
    "statsmodels": "lme gls rlm rq polr multinom zeroinfl loess",
    "scikit-learn": "glmnet cv.glmnet train trainControl createDataPartition"
    " confusionMatrix randomForest rpart tree"
    " svm knn qda kmeans princomp lm.ridge roc",
    "matplotlib": "image contour persp pie xyplot",
    "pandas": "reshape melt separate unite nest unnest",
    "scipy.stats": "chisq.test fisher.test wilcox.test kruskal.test bartlett.test ks.test binom.test density",
    "the stargazer package": "stargazer",
}
ALTERNATIVES = {name: library for library, names in _ALTERNATIVES.items() for name in names.split()}
"""The Python library for the job of a function that rstyle lacks."""

RANDOM = _having("draws")
