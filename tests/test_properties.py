"""What holds for any source, tried on tests/cases and on generated programs, from fixed seeds."""

import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from bench.synthetic import EXTREMES, write_module
from pushcheck.report import FORMATS
from tests.vm.campaign import GENERATORS
from tests.vm.engine import check_files, run_command
from tests.vm.machine import GO_MOD, STACKUTIL, go_file, run_tool, write_files
from tests.vm.rewrites import REWRITES, GoFile, all_at_once, rename

CASES = Path(__file__).with_name("cases")
SEEDS = range(2)
PACKAGES, PROGRAMS_EACH = 8, 5  # of each kind
DAMAGED_FILES = 400
JUNK = (
    *(b"<<<<<<< HEAD\n", b"\n=======\n", b"\n>>>>>>> topic\n", b"\0", b"\xff\xfe", b"\xef\xbb\xbf"),
    *(b"{", b"}", b"(", b")", b"[", b'"', b"`", b"'", b"/*", b"//", b",", b".", b"...", b"\r"),
    *(b"func ", b"return ", b"case ", b"goto ", b"defer ", b"type ", b"import ", b"0x", b"-"),
)
STATEMENTS = (
    *(b"return", b"return 1, 2", b"return nil", b"break", b"continue", b"fallthrough", b"goto x"),
    *(b"L.Push()", b"L.Pop()", b"L.Pop(1, 2)", b'L.SetTop("x")', b"L.Call(1)", b"L.CallByParam()"),
    *(b"L.Pop(1 / 0)", b"L.SetTop(1 << 70)", b"L.Pop(99999999999)", b"L.Call(99999, 99999)"),
    *(b"L = nil", b"L := 1", b"a, b := 1", b"a := 1, 2", b"defer L", b"L()", b"len()", b"for {}"),
    *(b"const c = c; L.Pop(c)", b"type t t; var v t; v.Push(L)", b"L.Register()", b"panic()"),
)


def generated_packages():
    """The declarations of each program, by the file that holds it."""
    return {
        f"{kind}{package}/programs.go": [
            generate("properties", package * PROGRAMS_EACH + n).declarations
            for n in range(PROGRAMS_EACH)
        ]
        for kind, generate in GENERATORS.items()
        for package in range(PACKAGES)
    }


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original").resolve()
    shutil.copytree(CASES, folder / "cases")
    sources = {name: go_file("p", "\n".join(parts)) for name, parts in generated_packages().items()}
    write_files(folder / "generated", {"go.mod": GO_MOD, "stackutil/s.go": STACKUTIL, **sources})
    return folder


@pytest.fixture(scope="module")
def files(original):
    names = sorted(path.relative_to(original).as_posix() for path in original.rglob("*.go"))
    return {name: GoFile.parse(name, (original / name).read_text("utf-8")) for name in names}


def conclusions(files, original, folder):
    """Every finding and verdict, each with the token that it points at."""
    folder = shutil.copytree(original, folder.resolve() / "tree")
    origins = {}
    for name, file in files.items():
        source, origins[str(folder / name)] = file.render()
        (folder / name).write_bytes(source)
    found = []
    for report in check_files(folder, origins):
        said = [(f.span, f.rule) for f in report.findings]
        said += [(c.span, c.verdict) for c in report.callbacks]
        said += [(p.span, "internal error" if p.internal else "warning") for p in report.problems]
        found += [f"{origins[span.path][span.start]}: {what}" for span, what in said]
    return sorted(found)


@pytest.fixture(scope="module")
def expected(files, original, tmp_path_factory):
    found = conclusions(files, original, tmp_path_factory.mktemp("expected"))
    assert sum(line.endswith(": miscounted") for line in found) > PACKAGES
    return found


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rewrite", REWRITES, ids=lambda rewrite: rewrite.__name__)
def test_a_rewrite_changes_no_finding(files, original, expected, tmp_path, rewrite, seed):
    rewritten = rewrite(files, random.Random(seed))
    assert rewritten != files
    found = conclusions(rewritten, original, tmp_path)
    run_tool("gofmt", "-l", "-e", "tree/generated", cwd=tmp_path)  # still Go
    lost, new = Counter(expected) - Counter(found), Counter(found) - Counter(expected)
    changes = sorted([*(f"{line}: lost" for line in lost), *(f"{line}: new" for line in new)])
    if rewrite in (rename, all_at_once):  # the one rule that is about what functions are called
        changes = [line for line in changes if not line.endswith(": crossed-names: lost")]
    assert not changes, "\n".join([f"in {tmp_path / 'tree'}", *changes])


@pytest.mark.parametrize("count", [0, 1])
def test_the_sifts_hide_no_wrong_count(tmp_path, count):
    """A sift that overlooks a push only shows where the count is right without that push."""
    for path in shutil.copytree(CASES, tmp_path / "cases").rglob("*.go"):
        path.write_bytes(re.sub(rb"return \d\b", b"return %d" % count, path.read_bytes()))
    sifted, unsifted = (
        run_command(tmp_path, "--format=concise", PUSHCHECK_NO_SIFTS=switch).stdout.splitlines()
        for switch in "01"
    )
    assert sifted == unsifted != []


def damage(source, rng):
    """Half of these break the syntax. The others parse, and are nonsense to the compiler."""
    at, lines = rng.randrange(len(source)), source.splitlines(keepends=True)
    line, other = rng.randrange(len(lines)), rng.choice(lines)
    word, another = (rng.choice(list(re.finditer(rb"\w+", source))) for _ in range(2))
    return rng.choice(
        (
            source[: max(at, 100)],
            source[:at] + source[at + rng.randint(1, 40) :],
            source[:at] + rng.choice(JUNK) + source[at:],
            b"".join([*lines[:line], other, *lines[line + 1 :]]),
            b"".join([*lines[:line], rng.choice(STATEMENTS) + b"\n", *lines[line:]]),
            source[: word.start()] + another[0] + source[word.end() :],
        )
    )


def write_damaged(original, folder, seed, count):
    rng = random.Random(seed)
    sources = [path.read_bytes() for path in sorted(original.rglob("*.go"))]
    sources = [source for source in sources if 500 < len(source) < 6000]
    shutil.copytree(original / "generated/stackutil", folder / "stackutil")
    write_files(folder, {"go.mod": GO_MOD})
    paths = [folder.resolve() / f"damaged{number}/file.go" for number in range(count)]
    for path in paths:
        source = rng.choice(sources)
        for _ in range(rng.randint(1, 4)):
            source = damage(source, rng)
        path.parent.mkdir()
        path.write_bytes(source)
    return paths


def test_damaged_source_never_crashes(original, tmp_path):
    reports = check_files(tmp_path, write_damaged(original, tmp_path, 0, DAMAGED_FILES))
    assert [(r.path, p.message) for r in reports for p in r.problems if p.internal] == []
    assert any(report.problems and report.findings for report in reports)
    for report in reports:
        for item in (*report.findings, *report.callbacks, *report.problems):
            assert 0 <= item.span.start <= item.span.end <= Path(item.span.path).stat().st_size


def test_a_conversion_with_no_operand_yet_is_checked(tmp_path):
    half_typed = "func f(L *lua.LState) int {\n\tL.Push(lua.LString())\n\treturn 0\n}\n"
    write_files(tmp_path, {"a.go": go_file("p", half_typed)})
    assert b"return-too-low" in run_command(tmp_path).stdout


@pytest.mark.parametrize("flags", [*(f"--format={f}" for f in FORMATS), "--callbacks", "--diff"])
def test_every_output_survives_damaged_source(original, tmp_path, flags):
    write_damaged(original, tmp_path, flags, count=20)
    fixable = "func f(L *lua.LState) int {\n\tL.Push(lua.LTrue)\n\treturn 0\n}\n"
    write_files(tmp_path, {"whole/file.go": go_file("p", fixable)})  # so that --diff prints too
    assert run_command(tmp_path, flags).stdout


@pytest.mark.parametrize("seed", SEEDS)
def test_truncation_spares_the_programs_before_it(tmp_path, seed):
    rng, sources, intact = random.Random(seed), {}, {}
    for name, parts in generated_packages().items():
        whole = go_file("p", "\n".join(parts))
        intact[name] = whole.index(parts[-2])
        sources[f"whole/{name}"] = whole
        sources[f"cut/{name}"] = whole[: rng.randrange(intact[name], len(whole))]
    write_files(tmp_path, {"go.mod": GO_MOD, "stackutil/s.go": STACKUTIL, **sources})

    def findings(folder):
        reports = check_files(tmp_path, [tmp_path.resolve() / folder / name for name in intact])
        return {
            (name, finding.span.start, finding.rule)
            for (name, end), report in zip(intact.items(), reports, strict=True)
            for finding in report.findings
            if finding.span.start < end
        }

    assert findings("cut") == findings("whole") != set()


@pytest.mark.parametrize("flags", ["--select=all", "--callbacks"])
def test_parallel_and_serial_runs_agree(original, flags):
    serial, parallel = (
        run_command(original, "--format=json", flags, f"--jobs={jobs}", PYTHONHASHSEED=jobs)
        for jobs in "13"
    )
    assert b"Callback" in serial.stdout
    assert (parallel.stdout.decode(), parallel.stderr) == (serial.stdout.decode(), serial.stderr)


def test_a_report_does_not_depend_on_what_was_checked_before(original):
    paths = sorted(original.rglob("*.go"))
    alone = [check_files(original, [path])[0] for path in paths]
    assert check_files(original, paths) == alone
    assert check_files(original, paths[::-1]) == alone[::-1]


@pytest.mark.parametrize("name", EXTREMES)
def test_an_extreme_input_hides_no_fault_and_raises_no_alarm(tmp_path, name):
    write_module(tmp_path, EXTREMES[name]())
    [finding] = run_command(tmp_path, "--format=concise").stdout.decode().splitlines()
    assert finding.startswith("fault.go:") and "return-too-low" in finding
