"""What the models say of libraries out of sight, as a user's code shows it."""

import pytest

from pushcheck.analysis.interpreter.calls import EFFECTS
from pushcheck.analysis.models.catalog import MODELS
from pushcheck.check import Checker
from pushcheck.files.workspace import Workspace

HEADER = """package app

import (
	"context"
	"path/filepath"
	"strings"

	"a4.io/blobstash/pkg/apps/luautil"
	"github.com/PeerDB-io/glua64"
	"github.com/PeerDB-io/gluabit32"
	"github.com/cjoudrey/gluahttp"
	"github.com/golang/glog"
	juju "github.com/juju/errors"
	"github.com/pkg/errors"
	"github.com/rs/zerolog"
	"github.com/rs/zerolog/log"
	"github.com/sirupsen/logrus"
	"github.com/vadv/gopher-lua-libs/yaml"
	lua "github.com/yuin/gopher-lua"
	"go.uber.org/zap"
	luajson "layeh.com/gopher-json"
	luar "layeh.com/gopher-luar"
)

var (
	ctx context.Context
	err error
	row = glua64.UserDataType[[]string]{Name: "row"}
)

"""


@pytest.fixture
def verdict(tmp_path):
    def of(body, library="github.com/yuin/gopher-lua"):
        file = tmp_path / "app.go"
        header = HEADER.replace("github.com/yuin/gopher-lua", library)
        file.write_text(f"{header}func subject(L *lua.LState) int {{\n{body}\n}}\n")
        report = Checker(Workspace.on_disk(str(tmp_path)), {}).check(str(file))
        assert not report.problems
        return report.callbacks[0].verdict

    return of


def unless_it_exits(statement):
    """Right only if the statement does not return."""
    return f"if L.ToBool(1) {{\nL.Push(lua.LTrue)\n}} else {{\n{statement}\n}}\nreturn 1"


def test_every_model_has_an_effect_that_the_interpreter_knows():
    assert {model.effect for model in MODELS.values()} <= EFFECTS.keys()


@pytest.mark.parametrize(
    "statement",
    [
        'logrus.WithFields(logrus.Fields{"a": 1}).WithError(err).Fatal("x")',
        'logrus.New().WithField("a", 1).Panicf("x")',
        'log.Fatal().Err(err).Str("a", "b").Msg("x")',
        'log.Logger.Panic().Msgf("x")',
        "zerolog.Ctx(ctx).Fatal().Send()",
        'logger := log.With().Str("a", "b").Logger()\nlogger.Fatal().Msg("x")',
        'zap.L().Named("a").Fatal("x")',
        'logger, _ := zap.NewProduction()\nlogger.Sugar().With("a", 1).Fatalw("x")',
        'glog.Exitf("x")',
    ],
)
def test_a_logger_that_exits_ends_the_path(verdict, statement):
    assert verdict(unless_it_exits(statement)) == "balanced"


@pytest.mark.parametrize(
    "statement",
    [
        'logrus.WithField("a", 1).Error("x")',
        'log.Error().Str("a", "b").Msg("x")',
        'log.Fatal().Str("never", "sent")',
        'zap.L().DPanic("x")',
    ],
)
def test_any_other_logger_returns(verdict, statement):
    assert verdict(unless_it_exits(statement)) == "miscounted"


@pytest.mark.parametrize(
    ("call", "pushed"),
    [
        ("luajson.Loader(L)", 1),
        ("yaml.Loader(L)", 1),
        ("gluahttp.NewHttpModule(nil).Loader(L)", 1),
        ("luajson.Preload(L)", 0),
        ("yaml.Preload(L)", 0),
        ("luajson.Decode(L, nil)", 0),
        ("luar.New(L, 1)", 0),
        ("luautil.FromJSON(L, nil)", 0),
        ("gluabit32.Loader(L)", 1),
        ("glua64.Loader(L)", 0),
        ("L.Push(glua64.I64.New(L, 1))", 1),
        ("L.Push(row.New(L, nil))", 1),
    ],
)
def test_what_a_companion_pushes_is_known(verdict, call, pushed):
    assert verdict(f"{call}\nreturn {pushed}") == "balanced"
    assert verdict(f"{call}\nreturn {pushed + 1}") == "miscounted"


@pytest.mark.parametrize("read", ["row.StartMethod(L)", "row.StartIndex(L)", "row.Check(L, 2)"])
def test_a_companion_that_checks_an_argument_pushes_nothing(verdict, read):
    assert verdict(f"{read}\nL.Push(lua.LTrue)\nreturn 1") == "balanced"
    assert verdict(f"{read}\nL.Push(lua.LTrue)\nreturn 4") == "miscounted"


def test_what_a_fork_adds_is_known_for_that_fork_alone(verdict):
    body = 'L.Push(lua.NewLuaError(L, "x").WithRetryable(false))\nreturn 2'
    assert verdict(body, "github.com/wippyai/go-lua") == "miscounted"
    assert verdict(body, "example.com/other/go-lua") != "miscounted"


@pytest.mark.parametrize("made", ["L.LoadProto(nil)", "L.NewThreadWithContext(ctx)"])
def test_so_are_the_methods_that_it_adds(verdict, made):
    body = f"L.Push({made})\nreturn 2"
    assert verdict(body, "github.com/wippyai/go-lua") == "miscounted"
    assert verdict(body, "example.com/other/go-lua") == "undecided"


@pytest.mark.parametrize(
    ("wrapped", "expected"),
    [('errors.Wrap(nil, "x")', "balanced"), ("juju.Wrap(nil, err)", "miscounted")],
)
def test_only_some_wrappers_leave_nil_as_it_is(verdict, wrapped, expected):
    assert verdict(f"if {wrapped} != nil {{\nreturn 1\n}}\nreturn 0") == expected


@pytest.mark.parametrize(
    "call",
    [
        'filepath.WalkDir(".", func(string, any, error) error { found = true; return nil })',
        'strings.Map(func(r rune) rune { found = true; return r }, "text")',
    ],
)
def test_a_function_given_to_a_pure_package_may_run(verdict, call):
    body = f"found := false\n{call}\nif found {{\nreturn 1\n}}\nreturn 0"
    assert verdict(body) != "balanced"
