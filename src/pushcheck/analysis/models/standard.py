"""Go's standard library, and the common packages for logs, errors and tests."""

from pushcheck.analysis.models.model import Model, each

# No function of these changes what it is given.
PURE_PACKAGES = frozenset(
    {"bytes", "errors", "log", "math", "math/bits", "path", "path/filepath", "strconv", "strings"}
    | {"time", "unicode", "unicode/utf8"}
)

KINDS = {
    **dict.fromkeys(["testing.TB", "reflect.Type", "context.Context"], "interface"),
    **dict.fromkeys(["fmt.Stringer", "io.Reader", "io.Writer", "io.Closer"], "interface"),
    **dict.fromkeys(["net/http.HandlerFunc", "iter.Seq", "iter.Seq2"], "func"),
    **dict.fromkeys(["reflect.Value", "time.Time", "time.Ticker"], "struct"),
    "time.Duration": "int",
}

_FATAL = "Fatal Fatalf Fatalln Panic Panicf Panicln"
_LOGGERS = (
    *("log", "log.Logger", "github.com/golang/glog", "k8s.io/klog", "k8s.io/klog/v2"),
    *(f"github.com/sirupsen/logrus{kind}" for kind in ("", ".Logger", ".Entry", ".FieldLogger")),
    *(f"go.uber.org/zap.{kind}" for kind in ("Logger", "SugaredLogger")),
)
# A path on which a test has already failed is of no interest.
_ENDS_TEST = "Fatal Fatalf FailNow Skip Skipf SkipNow Error Errorf Fail"
_WRAPPERS = ("github.com/pkg/errors", "github.com/cockroachdb/errors", "github.com/juju/errors")
_TESTIFY = [f"github.com/stretchr/testify/{name}" for name in ("assert", "require")]


def _for_all(owners: tuple[str, ...] | list[str], *model: str) -> dict[str, Model]:
    return {name: found for owner in owners for name, found in each(owner, *model).items()}


_EXITS = {
    **each("os", "Exit", "exit"),
    **each("runtime", "Goexit", "exit"),
    **_for_all(_LOGGERS, _FATAL, "exit"),
    **_for_all([f"testing.{kind}" for kind in ("T", "B", "F", "TB")], _ENDS_TEST, "exit"),
}
_ERRORS = {
    **_for_all(("errors", *_WRAPPERS), "New Errorf Newf", "make_error", "error"),
    **each("fmt", "Errorf", "make_error", "error"),
    **each("errors", "Join", "first_error", "error"),
    **_for_all(_WRAPPERS, "Wrap Wrapf WithStack WithMessage WithMessagef", "wrap_error", "error"),
    **_for_all(_WRAPPERS, "Annotate Annotatef Trace", "wrap_error", "error"),
    **_for_all(("errors", *_WRAPPERS), "Is As", "classify_error", "bool"),
    **each("os", "IsExist IsNotExist IsPermission IsTimeout", "classify_error", "bool"),
    **each("context.Context", "Err", "unclear", "error"),
    **each("", "error.Error", "error_text", "string"),
}
_TESTS = {
    **_for_all(_TESTIFY, "True Truef NotNil NotNilf Error Errorf", "assert_true"),
    **_for_all(_TESTIFY, "EqualError ErrorAs ErrorContains ErrorIs", "assert_true"),
    **_for_all(_TESTIFY, "False Falsef Nil Nilf NoError NoErrorf", "assert_false"),
    **_for_all(_TESTIFY, "Equal Equalf EqualValues NotEqual Zero Len Greater", "assert_other"),
    **_for_all(_TESTIFY, "Fail Failf FailNow FailNowf", "exit"),
}
_TEXT = {
    **each("fmt", "Sprintf", "format", "string"),
    **each("fmt", "Sprint Sprintln", "pure", "string"),
    **each("fmt", "Print Printf Println"),
    **each("strings", "Contains HasPrefix HasSuffix EqualFold", "ask", "bool"),
    **_for_all(["strings", "bytes", "slices"], "Index LastIndex IndexByte", "search", "int"),
    **_for_all(["strings", "bytes", "cmp"], "Compare", "order", "int"),
    **each("strings", "Join Map Repeat Replace ReplaceAll Title ToLower ToUpper", "pure", "string"),
    **each("strings", "Trim TrimLeft TrimPrefix TrimRight TrimSpace TrimSuffix", "pure", "string"),
    **each("strings", "Fields Split SplitN", "pure", "slice"),
    **each("strings", "FieldsSeq Lines SplitSeq", "pure", "func"),
    **each("strconv", "Itoa FormatBool FormatFloat FormatInt Quote", "some_text", "string"),
    **each("unicode/utf8", "RuneCountInString", "count_runes", "int"),
    **each("regexp", "Compile MustCompile", "pure", "*regexp.Regexp"),
    **each("regexp.Regexp", "FindSubmatch FindStringSubmatch", "unclear", "slice"),
}
_COLLECTIONS = {
    **each("slices", "All Backward Values", "iterate_slice", "func"),
    **each("maps", "All Keys Values", "iterate_map", "func"),
    **each("slices", "Clone", "same_length", "slice"),
    **each("time", "Tick", "pure", "chan"),
    **each("time", "NewTicker", "pure", "*time.Ticker"),
    **each("reflect", "TypeOf", "pure", "reflect.Type"),
    **each("reflect", "ValueOf", "pure", "reflect.Value"),
    **each("reflect.Value", "Type", "property", "reflect.Type"),
    **each("reflect.Value", "Len NumField NumMethod", "measure", "int"),
    **each("reflect.Type", "Len NumField NumIn NumMethod NumOut", "measure", "int"),
}
MODELS = {**_EXITS, **_ERRORS, **_TESTS, **_TEXT, **_COLLECTIONS}

# Each runs the function that it is given once at most. Any other may run it again and again.
RUN_ONCE = frozenset(
    {"sync.Once.Do", "sync.WaitGroup.Go", "time.AfterFunc", "golang.org/x/sync/errgroup.Group.Go"}
    | {f"testing.{kind}.{name}" for kind in ("T", "B", "TB") for name in ("Run", "Cleanup")}
)
