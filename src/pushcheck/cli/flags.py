"""The flags of the command."""

import argparse
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import NoReturn

from pushcheck import __version__
from pushcheck.config import FILE_NAME
from pushcheck.errors import UserError, unknown
from pushcheck.filter.selection import FAIL_ON, expand
from pushcheck.report import FORMATS
from pushcheck.rules.catalog import RULES
from pushcheck.session.options import Options
lazy from pushcheck.filter import baseline

_INPUTS = ("go.mod", "go.sum", "go.work", FILE_NAME)
_EPILOG = """Exit status: 0, nothing at or above --fail-on; 1, findings; 2, pushcheck could not
do its job. Settings may also be kept in .pushcheck.toml."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(message)


def parse(arguments: list[str]) -> Options:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    # With no positional argument declared, paths come back unparsed from wherever they stand.
    given, paths = _parser().parse_known_args(map(_protect, arguments[:split]))
    for path in paths:
        if path.startswith("-"):
            raise UserError(unknown("option", path.partition("=")[0], _flags()))
    values = vars(given)
    for name in values.keys() & {"select", "ignore"}:
        values[name] = frozenset().union(*values[name])
    options = Options((*paths, *arguments[split + 1 :]), **values)
    _refuse_contradictions(options)
    return options


def _refuse_contradictions(options: Options) -> None:
    if options.write_baseline and options.new_since:
        raise UserError("--write-baseline records every finding, so it cannot take --new-since")
    if options.prune_baseline and options.new_since:
        raise UserError("--prune-baseline needs every finding, so it cannot take --new-since")
    if options.no_baseline and (options.baseline or options.prune_baseline):
        raise UserError("--no-baseline does not go with --baseline or --prune-baseline")
    writes_baseline = options.write_baseline or options.prune_baseline
    if options.sarif and (options.show or options.explain or writes_baseline):
        raise UserError("--sarif does not go with --show, --explain or writing a baseline")
    if (options.callbacks or options.callers) and options.format not in ("text", "concise", "json"):
        flag = "--callbacks" if options.callbacks else "--callers"
        raise UserError(f"{flag} prints text or json, not {options.format}")
    if options.show and options.format not in ("text", "concise"):
        raise UserError(f"--show prints text, not {options.format}")
    if options.stdin_filename and (options.paths or options.hook):
        raise UserError("--stdin-filename checks one file, so it takes no other path, nor --hook")
    if options.stdin_filename and (options.fix or writes_baseline):
        raise UserError("--stdin-filename changes no file; for the fixes, use --diff")
    if options.server and options != Options(server=True):
        raise UserError("--server takes no other argument; put settings in .pushcheck.toml")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pushcheck",
        usage="%(prog)s [OPTION...] [PATH...]",
        description="Finds GopherLua stack miscounts. A PATH is a Go file, a folder, a pattern"
        " such as ./... or an import path; the default is the working directory.",
        epilog=_EPILOG,
        allow_abbrev=False,
        formatter_class=partial(argparse.HelpFormatter, width=80),  # measuring it imports shutil
        argument_default=argparse.SUPPRESS,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"pushcheck {__version__}", help="print the version")
    add("--jobs", metavar="N", type=_count, help="use N processes (default: as many as pay off)")
    add(
        "--hook",
        action="store_true",
        help="the paths are changed files: also report what they break elsewhere",
    )
    add(
        "--stdin-filename",
        metavar="PATH",
        type=_text,
        help="check standard input as this file, which need not exist",
    )

    add = parser.add_argument_group("output").add_argument
    add("--format", metavar="FORMAT", type=_one_of("format", FORMATS), help=", ".join(FORMATS))
    add("--sarif", metavar="FILE", type=_sarif_file, help="also write SARIF to FILE")
    add("--quiet", action="store_true", help="print no closing line and no hints")

    add = parser.add_argument_group("which findings").add_argument
    add(
        "--select",
        metavar="RULES",
        type=_rules,
        action="append",
        help="run only these, comma-separated; 'default' and 'all' are groups",
    )
    add("--ignore", metavar="RULES", type=_rules, action="append", help="do not run these")
    add(
        "--fail-on",
        metavar="LEVEL",
        type=_one_of("level", FAIL_ON),
        help="the lowest level that fails: note, warning (default), error or never",
    )
    add(
        "--new-since",
        metavar="REF",
        type=_text,
        help="only those that the merge base with REF lacks",
    )
    add("--baseline", metavar="FILE", type=_text, help="only those that FILE does not list")
    add("--no-baseline", action="store_true", help="also those that the configured baseline lists")

    add = parser.add_argument_group("other tasks").add_mutually_exclusive_group().add_argument
    add("--fix", action="store_true", help="apply the fixes that have one right answer")
    add("--diff", action="store_true", help="print those fixes as a patch")
    add("--write-baseline", metavar="FILE", type=_output_file, help="accept the present findings")
    add("--prune-baseline", action="store_true", help="drop stale entries, and accept nothing new")
    add("--callbacks", action="store_true", help="list every callback with its verdict")
    add("--callers", action="store_true", help="list every caller of Lua with its verdict")
    add(
        "--show",
        metavar="NAME",
        type=_text,
        help="show each path of a callback or caller: a Lua name, a Go name or FILE:LINE",
    )
    add(
        "--explain",
        metavar="RULE",
        type=_one_of("rule", RULES),
        help="print a rule's documentation",
    )
    add("--server", action="store_true", help="serve an editor on standard input and output")
    return parser


def _flags() -> list[str]:
    names = ("help", "version", *Options._fields)
    return [f"--{name.replace('_', '-')}" for name in names if name != "paths"]


def _protect(argument: str) -> str:
    """pre-commit passes a file named `-x.go` as it is, with no `--` before it."""
    could_be_flag = argument == "-h" or (argument.startswith("--") and not argument.endswith(".go"))
    if (
        argument.startswith("-")
        and not could_be_flag
        and os.path.lexists(argument.removesuffix("..."))
    ):
        return os.path.join(os.curdir, argument)
    return argument


def _one_of(kind: str, valid: Collection[str]) -> Callable[[str], str]:
    def check(value: str) -> str:
        if value not in valid:
            raise argparse.ArgumentTypeError(unknown(kind, value, valid))
        return value

    return check


def _rules(value: str) -> frozenset[str]:
    try:
        return expand(_text(value.replace(",", " ")).split())
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from error


def _count(value: str) -> int:
    if not value.isdecimal() or not int(value):
        raise argparse.ArgumentTypeError(f"'{value}' is not a number from 1 up")
    return int(value)


def _text(value: str) -> str:
    if not value.strip():  # often an unset shell variable
        raise argparse.ArgumentTypeError("the value is empty")
    return value


def _output_file(value: str) -> str:
    """Where the file's name was forgotten, the first path comes in its place."""
    for name in (os.path.basename(value), os.path.basename(os.path.realpath(_text(value)))):
        if name.endswith(".go"):
            raise argparse.ArgumentTypeError(f"will not write over the Go file {value}")
        if name in _INPUTS:
            raise argparse.ArgumentTypeError(f"will not write over {value}")
        if name in ("", "...") or os.path.isdir(value):
            raise argparse.ArgumentTypeError(f"{value} is not a file; name the file to write first")
    return value


def _sarif_file(value: str) -> str:
    if os.path.isfile(_output_file(value)) and os.path.getsize(value):
        with suppress(UserError):  # which says that it is something else
            baseline.load_to_update(value, os.curdir)
            raise argparse.ArgumentTypeError(f"will not write over the baseline {value}")
    return value
