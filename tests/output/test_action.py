"""The Action, by running the steps of action.yml."""

import sys
import venv
from pathlib import Path
from shutil import which

import pytest

from tests.command.project import Project
from tests.output.hosting import AUTHORIZATION, NO_COMMIT, Origin, state
from tests.output.runner import ACTION, TOKEN, Job
from tests.output.validators import CHECKOUT, TOOLS, check_schema, sarif_errors, tool

HEADER = 'package store\n\nimport lua "github.com/yuin/gopher-lua"\n\n'
SECOND_PUSH = "\tL.Push(lua.LFalse)\n"
OLD, NEW = ("old.go", 8), ("new.go", 8)


def callback(name, count):
    body = f"\tL.Push(lua.LTrue)\n{SECOND_PUSH}\treturn {count}\n"
    return f"func {name}(L *lua.LState) int {{\n{body}}}\n"


def faulty(*paths):
    return {path: HEADER + callback(Path(path).stem + "Fn", 1) for path in paths}


def push(before, ref="refs/heads/main", forced=False):
    repository = {"default_branch": "main"}
    return "push", {"before": before, "ref": ref, "forced": forced, "repository": repository}


def pull_request(base, head, event="pull_request"):
    return event, {"pull_request": {"number": 1, "base": {"sha": base}, "head": {"sha": head}}}


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """Its Python has pip and nothing else. All jobs share one set of installed packages."""
    tools, temp = tmp_path_factory.mktemp("tool cache"), tmp_path_factory.mktemp("runner temp")
    venv.create(tools, symlinks=True, with_pip=True)

    def start(workspace, event="schedule", payload=None):
        return Job(workspace, event, payload or {}, tools / "bin/python", temp)

    return start


@pytest.fixture
def origin(tmp_path, environment):
    origin = Origin(tmp_path / "origin", environment)
    origin.first = origin.add(faulty("old.go"))
    return origin


@pytest.fixture
def branch(origin):
    """The head of a branch with a new fault. Main has since gained a fault of its own."""
    origin.git("switch", "--create", "topic")
    origin.add(faulty("new.go"))
    head = origin.add({"README": "text"})
    origin.git("switch", "main")
    origin.add(faulty("other.go"))
    return head


def test_a_pull_request_fails_on_what_it_introduces(job, origin, branch):
    merge = origin.merge_for_pull_request(branch)
    workspace = origin.check_out(merge)
    result = job(workspace, *pull_request(origin.first, branch)).use_action(upload_sarif="true")

    assert (result.status, result.annotated) == (1, [NEW])
    assert (result.outputs["count"], result.outputs["total"]) == ("1", "3")
    new, old = result.summary.split("Old findings")
    assert f"https://github.example/owner/project/blob/{merge}/new.go#L8" in new
    assert "old.go#L8" in old
    assert "other.go#L8" in old
    assert result.sarif_paths == ["new.go", "old.go", "other.go"]
    assert sarif_errors(Path(result.outputs["sarif-file"])) == []
    assert result.uploads == [
        {
            "sarif_file": result.outputs["sarif-file"],
            "category": "pushcheck",
            "checkout_path": str(workspace.root),
            "ref": "",
            "sha": "",
        }
    ]
    assert result.exported == workspace.git("status", "--porcelain", "--ignored") == ""


def test_a_checkout_of_the_head_is_compared_with_the_merge_base(job, origin, branch):
    origin.git("rm", "old.go")
    event = pull_request(origin.commit(), branch)
    assert job(origin.check_out(branch), *event).use_action().annotated == [NEW]


def test_an_earlier_step_may_commit_on_top_of_the_pull_request(job, origin, branch):
    workspace = origin.check_out(branch)
    workspace.commit()
    assert job(workspace, *pull_request(origin.first, branch)).use_action().annotated == [NEW]


def test_a_checkout_without_the_pull_request_hides_nothing(job, origin, branch):
    event = pull_request(origin.first, branch, "pull_request_target")
    result = job(origin.check_out(origin.first), *event).use_action()
    assert result.annotated == [OLD]
    assert "neither the pull request's head nor its merge" in result.messages("warning")[0]


@pytest.mark.parametrize(
    "flags", [["--depth=1"], ["--quiet"], ["--depth=1", "--filter=blob:none"]], ids=str
)
def test_a_push_is_judged_by_all_its_commits(job, origin, flags):
    origin.add(faulty("new.go"))
    workspace = origin.check_out(origin.add({"old.go": "\n" + faulty("old.go")["old.go"]}), *flags)
    history = workspace.git("rev-list", "HEAD")
    result = job(workspace, *push(origin.first)).use_action()
    assert (result.status, result.annotated, result.uploads) == (1, [NEW], [])
    assert workspace.git("rev-list", "HEAD") == history


@pytest.mark.parametrize("depth", ["--depth=1", "--depth=2", "--quiet"])
@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_a_partial_clone_that_has_the_base_but_not_its_files(job, origin, depth, left_out):
    edited = {"old.go": "\n" + faulty("old.go")["old.go"], **faulty("new.go")}
    workspace = origin.check_out(origin.add(edited), depth, f"--filter={left_out}")
    result = job(workspace, *push(origin.first)).use_action()
    assert (result.annotated, result.messages("warning")) == ([NEW], [])


def test_a_sparse_checkout(job, origin):
    before = origin.add(faulty("in/old.go", "out/far.go"))
    head = origin.add({"in/old.go": "\n" + faulty("old.go")["old.go"], **faulty("in/new.go")})
    workspace = origin.check_out(head, "--depth=2", "--filter=blob:none", sparse="in")
    result = job(workspace, *push(before)).use_action()
    assert (result.annotated, result.messages("warning")) == ([("in/new.go", 8)], [])


def test_the_jobs_repository_is_left_as_it_was(job, origin):
    for _ in range(40):
        origin.commit()
    origin.git("switch", "--create", "topic")
    workspace = origin.check_out(origin.add(faulty("new.go")), "--depth=30")
    before = state(workspace)
    assert job(workspace, *push(NO_COMMIT, "refs/heads/topic")).use_action().annotated == [NEW]
    assert workspace.git("rev-list", "--count", "HEAD") == "30"
    assert state(workspace) == before


@pytest.mark.parametrize("side", ["head", "merge"])
def test_pull_request_target_files_results_under_the_pull_request(job, origin, branch, side):
    commit = branch if side == "head" else origin.merge_for_pull_request(branch)
    event = pull_request(origin.first, branch, "pull_request_target")
    [upload] = job(origin.check_out(commit), *event).use_action(upload_sarif="true").uploads
    assert (upload["ref"], upload["sha"]) == (f"refs/pull/1/{side}", commit)


def test_pull_request_target_files_no_other_code_under_the_default_branch(job, origin, branch):
    workspace = origin.check_out(origin.first)
    target = job(workspace, *pull_request(origin.first, branch, "pull_request_target"))
    target.env["GITHUB_SHA"] = origin.first
    assert target.use_action(upload_sarif="true").uploads[0]["ref"] == ""
    workspace.commit()
    result = target.use_action(upload_sarif="true", only_new="false")
    assert (result.status, result.uploads) == (1, [])
    assert "The SARIF was not uploaded" in result.messages("warning")[0]


def test_old_findings_alone_pass(job, origin):
    result = job(origin.check_out(origin.commit()), *push(origin.first)).use_action()
    assert (result.status, result.annotated, result.sarif_paths) == (0, [], ["old.go"])
    assert (result.outputs["count"], result.outputs["total"]) == ("0", "1")


def test_a_new_branch_is_compared_with_the_default_branch(job, origin, branch):
    origin.git("switch", "topic")
    head = [origin.commit() for _ in range(25)][-1]
    event = push(NO_COMMIT, "refs/heads/topic")
    assert job(origin.check_out(head), *event).use_action().annotated == [NEW]


def test_a_rebased_branch_is_not_blamed_for_the_default_branch(job, origin, branch):
    origin.git("rebase", "main", "topic")
    event = push(branch, "refs/heads/topic", forced=True)
    assert job(origin.check_out(origin.commit()), *event).use_action().annotated == [NEW]


def test_a_merge_queue_is_compared_with_its_base(job, origin, branch):
    event = "merge_group", {"merge_group": {"base_sha": origin.first}}
    assert job(origin.check_out(branch), *event).use_action().annotated == [NEW]


def test_everything_counts_for_other_events_and_when_asked(job, origin, branch):
    workspace = origin.check_out(branch)
    asked = job(workspace, *push(origin.first)).use_action(only_new="false")
    for result in (asked, job(workspace).use_action()):
        assert (result.status, result.annotated, result.messages("warning")) == (1, [NEW, OLD], [])


@pytest.mark.parametrize(
    ("event", "cause"),
    [(push("1" * 40), "fetch"), (push(NO_COMMIT), "first push"), (("push", {}), "does not give")],
)
def test_without_a_base_everything_counts_and_it_says_so(job, origin, event, cause):
    result = job(origin.check_out(origin.first), *event).use_action()
    assert (result.status, result.annotated) == (1, [OLD])
    [warning] = result.messages("warning")
    for text in (warning, result.summary):
        assert "Every finding counts as new" in text
        assert cause in text


def test_a_checkout_without_git_is_checked_whole(job, folder):
    folder.write(faulty("old.go"))
    result = job(folder, *push("1" * 40)).use_action()
    assert (result.status, result.annotated, len(result.messages("warning"))) == (1, [OLD], 1)


@pytest.mark.parametrize("persist_credentials", [False, True])
def test_the_base_of_a_private_repository_is_fetched(job, origin, branch, persist_credentials):
    workspace = origin.check_out(branch)
    with origin.served_privately() as server:
        workspace.git("remote", "set-url", "origin", f"{server}/origin")
        if persist_credentials:
            header = f"AUTHORIZATION: {AUTHORIZATION}"
            workspace.git("config", f"http.{server}/.extraheader", header)
        private = job(workspace, *push(origin.first))
        private.env |= {"GITHUB_SERVER_URL": server, "no_proxy": "127.0.0.1"}
        result = private.use_action()
    assert result.annotated == [NEW]
    assert TOKEN not in result.log + result.summary
    assert (AUTHORIZATION in workspace.read(".git/config")) is persist_credentials


def test_the_token_goes_to_no_other_server(job, origin, branch):
    workspace = origin.check_out(branch)
    with origin.served_privately() as server:
        workspace.git("remote", "set-url", "origin", f"{server}/origin")
        elsewhere = job(workspace, *push(origin.first))
        elsewhere.env["no_proxy"] = "127.0.0.1"
        assert "403" in elsewhere.use_action().messages("warning")[0]


@pytest.mark.parametrize("unknown", ["GIT_CONFIG_GLOBAL", "XDG_CONFIG_HOME"])
def test_a_checkout_with_another_owner_as_in_a_container(job, origin, branch, tmp_path, unknown):
    """Older git takes safe.directory from files alone, and knows fewer ways to name one."""
    container = job(origin.check_out(branch), *push(branch))
    older = f'unset GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS {unknown}\nexec {which("git")} "$@"'
    container.env["PATH"] = f"{program(tmp_path / 'git', older).parent}:{container.env['PATH']}"
    container.env |= {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "HOME": str(tmp_path)}
    result = container.use_action()
    assert (result.status, result.messages("warning")) == (0, [])


def test_the_runners_own_git_settings_still_hold(job, origin, branch, tmp_path):
    workspace = origin.check_out(branch)
    workspace.git("remote", "set-url", "origin", "mirror:origin")
    mirrored = job(workspace, *push(origin.first))
    mirrored.env["GIT_CONFIG_GLOBAL"] = str(settings := tmp_path / 'a "b"')
    settings.write_text('[url "file://' + str(tmp_path) + '/"]\ninsteadOf = mirror:\n')
    assert mirrored.use_action().annotated == [NEW]


@pytest.mark.parametrize("is_set_up", [True, False])
def test_an_image_that_cannot_load_the_hosts_python_uses_its_own(job, folder, tmp_path, is_set_up):
    container = job(folder.write(faulty("old.go")))
    own = program(tmp_path / "python3", f'exec "{container.python}" "$@"')
    container.env["PATH"] = f"{own.parent}:{container.env['PATH']}"
    too_new = "echo \"version 'GLIBC_2.38' not found\" >&2; exit 1"
    container.python = program(tmp_path / "python", too_new) if is_set_up else None
    assert container.use_action().annotated == [OLD]

    program(own, "exit 1")
    result = container.use_action()
    assert (result.status, len(result.log.splitlines())) == (2, 1)
    assert "No Python 3.15 or later" in result.messages("error")[0]


@pytest.mark.parametrize(("fail_on", "status"), [("", 1), ("never", 0)])
def test_a_refused_upload_is_a_warning_and_changes_nothing_else(job, origin, fail_on, status):
    fork = job(origin.check_out(origin.first))
    fork.refuses_uploads = True
    result = fork.use_action(upload_sarif="true", fail_on=fail_on)
    assert (result.status, result.annotated, result.outputs["count"]) == (status, [OLD], "1")
    assert "The SARIF was not uploaded" in result.messages("warning")[0]


def test_each_folder_of_a_monorepo_has_its_own_category(job, origin):
    head = origin.add(faulty("services/a 中/new.go", "services/b/new.go"))
    monorepo = job(origin.check_out(head), *push(origin.first))
    a = monorepo.use_action(working_directory="services/a 中/", upload_sarif="true")
    b = monorepo.use_action(working_directory="services/b", upload_sarif="true", category="b")
    assert a.annotated == [("services/a 中/new.go", 8)]
    assert a.sarif_paths == ["services/a%20%E4%B8%AD/new.go"]
    assert b.sarif_paths == ["services/b/new.go"]
    assert [a.uploads[0]["category"], b.uploads[0]["category"]] == ["pushcheck/services/a 中", "b"]


def test_a_repository_below_the_workspace(job, origin):
    checkout = origin.check_out(origin.first).root
    workspace = Project(checkout.parent, origin.environment)
    result = job(workspace).use_action(working_directory=checkout.name, upload_sarif="true")
    assert (result.annotated, result.uploads[0]["checkout_path"]) == ([OLD], str(checkout))


def test_paths_narrow_the_annotations_and_not_the_sarif(job, origin):
    workspace = origin.check_out(origin.add(faulty("a b/new.go", "c/new.go")))
    result = job(workspace).use_action(paths="'a b'\n./c/...", sarif_file="out/x.sarif")
    assert result.annotated == [("a b/new.go", 8), ("c/new.go", 8)]
    assert result.outputs["sarif-file"] == str(workspace.root / "out/x.sarif")
    assert "old.go" in result.sarif_paths


def test_the_summary_lists_what_ten_annotations_cannot(job, origin):
    names = [f"f{number}.go" for number in range(30)]
    summary = job(origin.check_out(origin.add(faulty(*names)))).use_action().summary
    assert [name for name in names if f"/{name}#L8" in summary] == names


def test_the_configuration_is_obeyed_and_inputs_override_it(job, origin):
    files = {".pushcheck.toml": 'fail-on = "never"\nexclude = ["new.go"]', **faulty("new.go")}
    configured = job(origin.check_out(origin.add(files)))
    result = configured.use_action()
    assert (result.status, result.annotated) == (0, [OLD])
    assert configured.use_action(fail_on="error").status == 1
    assert configured.use_action(ignore="return-too-low").annotated == []
    assert configured.use_action(select="pop-underflow,call-arity").annotated == []


@pytest.mark.parametrize("only_new", ["true", "false"])
def test_after_a_baseline_only_a_deleted_push_is_reported(job, origin, only_new):
    def check(files):
        before = origin.git("rev-parse", "HEAD")
        workspace = origin.check_out(origin.add(files))
        return job(workspace, *push(before)).use_action(only_new=only_new)

    origin.write({"pair.go": HEADER + callback("pair", 2)})
    origin.run("--write-baseline=accepted.json")
    adopted = check({".pushcheck.toml": 'baseline = "accepted.json"'})
    assert (adopted.status, adopted.annotated, adopted.sarif_paths) == (0, [], [])

    origin.git("mv", "old.go", "moved.go")
    source = HEADER + callback("pair", 2) + "\n" + callback("oldFn", 1).replace("\t", "\n  ")
    moved = check({"moved.go": source, "pair.go": "package store\n"})
    assert (moved.status, moved.annotated, moved.sarif_paths) == (0, [], [])

    broken = check({"moved.go": source.replace(SECOND_PUSH, "")})
    assert (broken.status, broken.annotated) == (1, [("moved.go", 7)])
    assert broken.sarif_paths == ["moved.go"]
    assert "return-too-high" in broken.log
    assert "1 baselined" in broken.summary


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"fail_on": "eror"}, "did you mean 'error'"),
        ({"only_new": "maybe"}, "'only-new' must be true or false"),
        ({"working_directory": "$(touch ran)"}, "cannot enter the working directory $(touch ran)"),
        ({"python": "missing"}, "'python' must be Python 3.15 or later"),
        ({"paths": "'a"}, "No closing quotation"),
        ({"paths": "missing"}, "cannot read missing"),
        ({"baseline": "missing"}, "cannot read the baseline"),
        ({"sarif_file": "old.go/x"}, "cannot write"),
    ],
)
def test_a_bad_input_is_one_error_and_uploads_nothing(job, folder, inputs, cause):
    folder.write(faulty("old.go"))
    result = job(folder).use_action(upload_sarif="true", **inputs)
    assert (result.status, result.uploads) == (2, [])
    assert len(result.log.splitlines()) == 1
    assert cause in result.messages("error")[0]


def test_the_repository_and_the_jobs_python_settings_are_not_imported(job, folder):
    modules = ("json.py", "pip.py", "sitecustomize.py", "pushcheck/__init__.py")
    folder.write(faulty("old.go") | dict.fromkeys(modules, "raise SystemExit(9)"))
    python_project = job(folder)
    python_project.env |= {
        "PYTHONPATH": str(folder.root),
        "PIP_REQUIRE_VIRTUALENV": "1",
        "PIP_USER": "1",
        "RUNNER_TEMP": str(folder.root),
    }
    assert python_project.use_action(python=sys.executable).annotated == [OLD]


def test_a_failed_installation_fails_the_step(job, folder):
    offline = job(folder)
    offline.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "RUNNER_TEMP": str(folder.root)}
    result = offline.use_action()
    assert result.status == 1
    assert "pip could not install" in result.messages("error")[0]


def test_the_validators_accept_the_action_and_our_workflow():
    check_schema("--builtin-schema", "vendor.github-actions", CHECKOUT / "action.yml")
    zizmor = (TOOLS / "bin/zizmor", "--offline", "--strict-collection")
    tool(*zizmor, "action.yml", ".github/workflows", cwd=CHECKOUT)
    tool(TOOLS / "bin/actionlint", ".github/workflows/ci.yml", cwd=CHECKOUT)


def test_every_input_and_output_is_documented():
    page = (CHECKOUT / "docs/ci.md").read_text("utf-8")
    names = [*ACTION["inputs"], *ACTION["outputs"]]
    assert [name for name in names if f"| `{name}` |" not in page] == []
