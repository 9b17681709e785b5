"""The public projects that the tables pin. They are read as text, and never built or run."""

import csv
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
CACHE = Path(tempfile.gettempdir(), "pushcheck-corpus")


def whole_table(name):
    with (HERE / "corpus" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def table(name):
    return [row for row in whole_table(name) if is_chosen(row["repo"])]


def is_chosen(repo):
    """Narrowed by REPOS, a regular expression."""
    return re.search(os.environ.get("REPOS", ""), repo)


def projects(name="repos"):
    for row in table(name):
        yield row["repo"], export(row["repo"], row["commit"])


def project(repo):
    return export(repo, next(row["commit"] for row in whole_table("repos") if row["repo"] == repo))


def export(repo, commit):
    """The Go files of one commit, written out once."""
    tree = CACHE / f"{repo.replace('/', '+')}@{commit[:12]}"
    if not tree.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            clone = local_clone(repo) or fetch(repo, commit, Path(scratch, "clone"))
            write_go_files(clone, commit, Path(scratch, "tree"))
            Path(scratch, "tree").rename(tree)
    return tree


def local_clone(repo):
    if not (clones := os.environ.get("CLONES")):
        return None
    folder = Path(clones, repo.replace("/", "+"))
    if not folder.exists():
        sys.exit(f"no clone of {repo} in {clones}")
    return folder / "repo" if (folder / "repo").exists() else folder


def fetch(repo, commit, clone):
    subprocess.run(["git", "init", "--quiet", "--bare", clone], check=True)
    command = ["git", "fetch", "--quiet", "--depth=1", f"https://github.com/{repo}", commit]
    if subprocess.run(command, cwd=clone).returncode:
        sys.exit(f"cannot fetch {repo} at {commit}")
    return clone


def write_go_files(clone, commit, tree):
    git = ["git", "-c", "safe.directory=*", "-C", clone]
    listing = subprocess.check_output([*git, "ls-tree", "-rz", commit])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*git, "cat-file", "--batch"], **pipes) as blobs:
        for entry in filter(None, listing.split(b"\0")):
            meta, path = entry.split(b"\t", 1)
            if meta.startswith(b"100") and path.endswith((b".go", b"go.mod", b"go.work")):
                blobs.stdin.write(meta.split()[2] + b"\n")
                blobs.stdin.flush()
                header = blobs.stdout.readline().split()
                if header[1] == b"blob":  # a partial clone may lack it
                    target = tree / os.fsdecode(path)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(blobs.stdout.read(int(header[2]) + 1)[:-1])
