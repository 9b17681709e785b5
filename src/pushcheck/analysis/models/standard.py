"""Go's standard library, and the common packages for logs, errors and tests."""

from pushcheck.analysis.models.model import Model, each
from pushcheck.go.inference import AS_ARGUMENT

# No function of these changes what it is given or runs it, unless its model says so.
PURE_PACKAGES = frozenset(
    {"bytes", "errors", "log", "math", "math/bits", "path", "path/filepath", "strconv", "strings"}
    | {"time", "unicode", "unicode/utf8"}
)

# Their results follow from their arguments, so no test of a result is known to go both ways.
DERIVING_PACKAGES = frozenset({"cmp", "maps", "slices"})

# These tell whether their first argument has some element.
SEARCHES = frozenset({"slices.Contains", "slices.ContainsFunc"})

# Their functions always give the same result for the same constants.
COMPUTING_PACKAGES = frozenset(
    {"bytes", "math", "math/bits", "path", "strconv", "strings", "unicode", "unicode/utf8"}
)

# The library calls these on the values that it is given.
INTERFACE_METHODS = (
    *("String", "Error", "Format", "GoString", "MarshalJSON", "MarshalText"),
    *("Write", "WriteString", "Read", "Len", "Less", "Swap"),
)

_BUFFERS = ("strings.Builder", "bytes.Buffer")
# Each adds to its receiver or its first argument. True if it adds nothing when its text is empty.
FILLS = {
    **{f"{of}.{name}": True for of in _BUFFERS for name in ("Write", "WriteString")},
    **{f"{of}.{name}": False for of in _BUFFERS for name in ("WriteByte", "WriteRune")},
    **dict.fromkeys(["fmt.Fprint", "fmt.Fprintf", "io.WriteString"], True),
    **dict.fromkeys(["container/list.List.PushBack", "container/list.List.PushFront"], False),
    "fmt.Fprintln": False,
}
BUFFER_VIEWS = frozenset(
    {"strings.Builder.String", "bytes.Buffer.String", "bytes.Buffer.Bytes"}
    | {"container/list.List.Front", "container/list.List.Back"}
)

KINDS = {
    **dict.fromkeys(["testing.TB", "reflect.Type", "context.Context"], "interface"),
    **dict.fromkeys(["fmt.Stringer", "io.Reader", "io.Writer", "io.Closer"], "interface"),
    **dict.fromkeys(["net/http.HandlerFunc", "iter.Seq", "iter.Seq2"], "func"),
    **dict.fromkeys(["reflect.Value", "time.Time", "time.Ticker"], "struct"),
    "time.Duration": "int",
}

_FILE_ERRORS = "ErrClosed ErrExist ErrInvalid ErrNotExist ErrPermission"
NEVER_NIL = frozenset(
    f"{package}.{name}"
    for package, names in {
        "context": "Canceled DeadlineExceeded",
        "database/sql": "ErrNoRows ErrTxDone",
        "errors": "ErrUnsupported",
        "io": "EOF ErrClosedPipe ErrShortBuffer ErrShortWrite ErrUnexpectedEOF",
        "io/fs": _FILE_ERRORS,
        "net": "ErrClosed",
        "os": f"{_FILE_ERRORS} ErrDeadlineExceeded",
        "strconv": "ErrRange ErrSyntax",
    }.items()
    for name in names.split()
)

_FATAL = "Fatal Fatalf Fatalln Panic Panicf Panicln"
_GLOG = ("github.com/golang/glog", "k8s.io/klog", "k8s.io/klog/v2")
_LOGRUS, _ZAP, _ZEROLOG = "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/rs/zerolog"
_LOGRUS_LOGGERS = [_LOGRUS + kind for kind in ("", ".Logger", ".Entry", ".FieldLogger")]
_ZAP_PLAIN, _ZAP_SUGARED = f"{_ZAP}.Logger", f"{_ZAP}.SugaredLogger"
_ZAP_DERIVED = "Named With WithLazy WithOptions"
_ZEROLOG_LOGGERS = (f"{_ZEROLOG}/log", f"{_ZEROLOG}.Logger")
# zerolog has one type for all events. This name stands for those that end the program when sent.
_LAST_EVENT = f"{_ZEROLOG}.fatalEvent"
_ZEROLOG_FIELDS = (
    "AnErr Any Array Bool Bools Bytes Caller Ctx Dict Dur Durs EmbedObject Err Errs Fields Float32 "
    "Float64 Hex IPAddr Int Int8 Int16 Int32 Int64 Interface Ints Object RawJSON Stack Str "
    "Stringer Strs Time Timestamp Type Uint Uint8 Uint16 Uint32 Uint64"
)
_TEST_TYPES = [f"testing.{kind}" for kind in ("T", "B", "F", "TB")]
_COCKROACH, _JUJU = "github.com/cockroachdb/errors", "github.com/juju/errors"
_WRAPPERS = ("github.com/pkg/errors", _COCKROACH)
_TESTIFY = [f"github.com/stretchr/testify/{name}" for name in ("assert", "require")]


def _for_all(owners: tuple[str, ...] | list[str], *model: str) -> dict[str, Model]:
    return {name: found for owner in owners for name, found in each(owner, *model).items()}


_EXITS = {
    **each("os", "Exit", "exit"),
    **each("runtime", "Goexit", "exit"),
    **_for_all(["log", "log.Logger", *_LOGRUS_LOGGERS, _ZAP_SUGARED], _FATAL, "exit"),
    **_for_all(_GLOG, "Fatal FatalDepth Fatalf Fatalln Exit ExitDepth Exitf Exitln", "exit"),
    **_for_all([_LOGRUS, f"{_LOGRUS}.Logger"], "Exit", "exit"),
    **each(_ZAP_PLAIN, "Fatal Panic", "exit"),
    **each(_ZAP_SUGARED, "Fatalw Panicw", "exit"),
    **each(_LAST_EVENT, "Msg MsgFunc Msgf Send", "exit"),
    **_for_all(_TEST_TYPES, "Fatal Fatalf FailNow Skip Skipf SkipNow", "exit"),
    **_for_all(_TEST_TYPES, "Error Errorf Fail", "fail_test"),
}
# Only their result types matter: they lead to an exit, as in `log.WithError(err).Fatal("x")`.
_LOGGERS = {
    **each("log", "Default New", "pure", "*log.Logger"),
    **each(_LOGRUS, "New StandardLogger", "pure", f"*{_LOGRUS}.Logger"),
    **each(_LOGRUS, "NewEntry", "pure", f"*{_LOGRUS}.Entry"),
    **_for_all(_LOGRUS_LOGGERS, "WithError WithField WithFields", "pure", f"*{_LOGRUS}.Entry"),
    **_for_all(_LOGRUS_LOGGERS[:3], "WithContext WithTime", "pure", f"*{_LOGRUS}.Entry"),
    **each(_ZAP, "L New NewDevelopment NewExample NewNop NewProduction", "pure", f"*{_ZAP_PLAIN}"),
    **each(_ZAP, "S", "pure", f"*{_ZAP_SUGARED}"),
    **each(_ZAP_PLAIN, _ZAP_DERIVED, "pure", f"*{_ZAP_PLAIN}"),
    **each(_ZAP_PLAIN, "Sugar", "pure", f"*{_ZAP_SUGARED}"),
    **each(_ZAP_SUGARED, _ZAP_DERIVED, "pure", f"*{_ZAP_SUGARED}"),
    **each(_ZAP_SUGARED, "Desugar", "pure", f"*{_ZAP_PLAIN}"),
    **each(_ZEROLOG, "New Nop", "pure", f"{_ZEROLOG}.Logger"),
    **each(f"{_ZEROLOG}/log", "Logger", "pure", f"{_ZEROLOG}.Logger"),
    **_for_all([_ZEROLOG, f"{_ZEROLOG}/log"], "Ctx", "pure", f"*{_ZEROLOG}.Logger"),
    **_for_all(_ZEROLOG_LOGGERS, "Hook Level Output Sample", "pure", f"{_ZEROLOG}.Logger"),
    **_for_all(_ZEROLOG_LOGGERS, "With", "pure", f"{_ZEROLOG}.Context"),
    **each(f"{_ZEROLOG}.Context", _ZEROLOG_FIELDS, "pure", f"{_ZEROLOG}.Context"),
    **each(f"{_ZEROLOG}.Context", "Logger", "pure", f"{_ZEROLOG}.Logger"),
    **_for_all(_ZEROLOG_LOGGERS, "Fatal Panic", "pure", f"*{_LAST_EVENT}"),
    **each(_LAST_EVENT, _ZEROLOG_FIELDS, "pure", f"*{_LAST_EVENT}"),
}
_ERRORS = {
    **each("errors", "New", "make_error", "error"),
    **_for_all((*_WRAPPERS, _JUJU), "New Errorf", "make_error", "error"),
    **each(_COCKROACH, "Newf", "make_error", "error"),
    **each(_JUJU, "Wrap Wrapf", "make_error", "error"),  # even of nil, unlike their namesakes
    **each("fmt", "Errorf", "make_error", "error"),
    **each("errors", "Join", "first_error", "error"),
    **_for_all(_WRAPPERS, "Wrap Wrapf WithStack WithMessage WithMessagef", "wrap_error", "error"),
    **each(_JUJU, "Annotate Annotatef Trace", "wrap_error", "error"),
    **_for_all(("errors", *_WRAPPERS, _JUJU), "Is As", "classify_error", "bool"),
    **each("errors", "AsType", "find_error"),
    **each("os", "IsExist IsNotExist IsPermission IsTimeout", "classify_error", "bool"),
    **each("context.Context", "Err", "context_error", "error"),
    **each("context.Context", "Done", "done", "chan"),
    **each("", "error.Error", "error_text", "string"),
}
_TESTS = {
    **_for_all(_TESTIFY, "True Truef NotNil NotNilf Error Errorf", "assert_true"),
    **_for_all(_TESTIFY, "EqualError ErrorAs ErrorContains", "assert_true"),
    **_for_all(_TESTIFY, "False Falsef Nil Nilf NoError NoErrorf", "assert_false"),
    **_for_all(_TESTIFY, "Equal Equalf EqualValues NotEqual Zero Len Greater", "assert_other"),
    **_for_all(_TESTIFY, "ErrorIs", "assert_other"),  # the error that it wants may be nil
    **_for_all(_TESTIFY, "Fail Failf FailNow FailNowf", "exit"),
}
CONTAINS = "strings.Contains"
TRIM_SPACE = ("strings.TrimSpace", "bytes.TrimSpace")
# For each, the test that its last result answers, and how many pieces come before that.
CUTS = {
    "strings.Cut": (CONTAINS, 2),
    "strings.CutLast": (CONTAINS, 2),
    "strings.CutPrefix": ("strings.HasPrefix", 1),
    "strings.CutSuffix": ("strings.HasSuffix", 1),
}
SUBMATCHES = ("regexp.Regexp.FindSubmatch", "regexp.Regexp.FindStringSubmatch")
_TEXT = {
    **dict.fromkeys(CUTS, Model("cut", "string")),
    **each("fmt", "Sprintf", "format", "string"),
    **each("fmt", "Sprint Sprintln", "pure", "string"),
    **each("fmt", "Print Printf Println"),
    **each("strings", "Contains HasPrefix HasSuffix EqualFold", "ask", "bool"),
    **_for_all(["strings", "bytes"], "Index LastIndex IndexByte", "search", "int"),
    **each("slices", "Index", "search", "int"),
    **_for_all(["strings", "bytes", "cmp"], "Compare", "order", "int"),
    **each("strings", "Join Repeat Replace ReplaceAll Title ToLower ToUpper", "pure", "string"),
    **each("strings", "Trim TrimLeft TrimPrefix TrimRight TrimSpace TrimSuffix", "pure", "string"),
    **_for_all(["strings", "bytes"], "Fields", "words", "slice"),
    **_for_all(["strings", "bytes"], "Split SplitAfter SplitAfterN SplitN", "split", "slice"),
    **each("strings", "FieldsSeq Lines SplitAfterSeq SplitSeq", "iterate_pieces", "func"),
    **each("strconv", "Itoa FormatBool FormatFloat FormatInt Quote", "some_text", "string"),
    **each("unicode/utf8", "RuneCountInString", "count_runes", "int"),
    **each("regexp", "Compile CompilePOSIX", "value_or_error", "*regexp.Regexp"),
    **each("regexp", "MustCompile", "pure", "*regexp.Regexp"),
    **each("net/url", "Parse ParseRequestURI", "value_or_error", "*net/url.URL"),
    **each("time", "LoadLocation", "value_or_error", "*time.Location"),
    **dict.fromkeys(SUBMATCHES, Model("unclear", "slice")),
    **each("regexp.Regexp", "FindAll FindAllIndex FindAllSubmatch Split", "pure", "slice"),
    **each("regexp.Regexp", "FindAllString FindAllStringIndex", "pure", "slice"),
    **each("regexp.Regexp", "FindAllStringSubmatch FindAllStringSubmatchIndex", "pure", "slice"),
}
_FILES = {
    **each("os", "Create CreateTemp Open OpenFile", "value_or_error", "*os.File"),
    **each("os", "Lstat Stat", "value_or_error"),
    **each("os", "Args Environ ReadDir ReadFile", "pure", "slice"),
    **each("io/ioutil", "ReadDir ReadFile", "pure", "slice"),
    **_for_all(["io", "io/ioutil"], "ReadAll", "harmless", "slice"),
    **each("path/filepath", "Glob SplitList", "pure", "slice"),
}
# Those of the pure packages that run a function or fill a slice.
_IMPURE = {
    **each("path/filepath", "Walk WalkDir", "harmless", "error"),
    **each("time", "AfterFunc", "harmless"),
    **each("unicode/utf8", "EncodeRune", "harmless", "int"),
    **_for_all(["strings", "bytes"], "ContainsFunc", "harmless", "bool"),
    **_for_all(["strings", "bytes"], "IndexFunc LastIndexFunc", "harmless", "int"),
    **_for_all(["strings", "bytes"], "FieldsFunc", "harmless", "slice"),
    **_for_all(["strings", "bytes"], "FieldsFuncSeq", "harmless", "func"),
    **each("strings", "Map TrimFunc TrimLeftFunc TrimRightFunc", "harmless", "string"),
    **each("bytes", "Map TrimFunc TrimLeftFunc TrimRightFunc", "harmless", "slice"),
}
_COLLECTIONS = {
    **each("container/list", "New", "pure", "*container/list.List"),
    **each("slices", "All Backward Values", "iterate_slice", "func"),
    **each("maps", "All Keys Values", "iterate_map", "func"),
    **each("slices", "Clone Collect Sorted", "same_length", "slice"),
    **each("time", "Tick", "pure", "chan"),
    **each("time", "NewTicker", "pure", "*time.Ticker"),
    **each("reflect", "TypeOf", "pure", "reflect.Type"),
    **each("reflect", "ValueOf", "pure", "reflect.Value"),
    **each("reflect.Value", "Type", "property", "reflect.Type"),
    **each("reflect.Value", "Len NumField NumMethod", "measure", "int"),
    **each("reflect.Type", "Len NumField NumIn NumMethod NumOut", "measure", "int"),
}
# A struct may embed one of these beside a state, and only their names tell whose a method is.
_EMBEDDED = {
    **_for_all(["sync.Mutex", "sync.RWMutex", "sync.Locker"], "Lock Unlock", "harmless"),
    **_for_all(["sync.Mutex", "sync.RWMutex"], "TryLock", "harmless", "bool"),
    **each("sync.RWMutex", "RLock RUnlock", "harmless"),
    **each("sync.WaitGroup", "Add Done Wait", "harmless"),
    **each("log.Logger", "Print Printf Println", "harmless"),
}
_ONCE = each("sync", "OnceFunc OnceValue OnceValues", "harmless", AS_ARGUMENT)
MODELS = (
    _EXITS
    | _LOGGERS
    | _ERRORS
    | _TESTS
    | _TEXT
    | _FILES
    | _IMPURE
    | _COLLECTIONS
    | _EMBEDDED
    | _ONCE
)

# Each runs the function that it is given once at most. Any other may run it again and again.
RUN_ONCE = frozenset(
    {"sync.Once.Do", "sync.OnceFunc", "sync.OnceValue", "sync.OnceValues", "sync.WaitGroup.Go"}
    | {"time.AfterFunc", "context.AfterFunc"}
    | {f"golang.org/x/sync/errgroup.Group.{name}" for name in ("Go", "TryGo")}
    | {f"testing.{kind}.{name}" for kind in ("T", "B", "TB") for name in ("Run", "Cleanup")}
)
