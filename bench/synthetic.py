"""Go modules of a chosen size and shape. Each holds one plain fault, which must stay visible."""

from pathlib import Path

FAULT = "func fault(L *lua.LState) int {\nL.Push(lua.LTrue)\nreturn 0\n}\n"
PUSH = "L.Push(lua.LTrue)\n"


def go_file(code, package="main", *imports):
    others = "".join(f'import "example.com/synthetic/{name}"\n' for name in imports)
    return f'package {package}\n\nimport lua "github.com/yuin/gopher-lua"\n{others}\n{code}'


def write_module(folder, files):
    fixed = {"go.mod": "module example.com/synthetic\n", "fault.go": go_file(FAULT)}
    for name, text in (fixed | files).items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text, encoding="utf-8", newline="")


def callback(name, body):
    return f"func {name}(L *lua.LState) int {{\n{body}}}\n\n"


def helper(name, body):
    return f"func {name}(L *lua.LState) {{\n{body}}}\n\n"


def ordinary(name):
    failure = f'if L.CheckString(1) == "" {{\nL.Push(lua.LNil)\n{name}Push(L)\nreturn 2\n}}\n'
    return callback(name, f"{failure}{name}Push(L)\nreturn 1\n") + helper(f"{name}Push", PUSH)


def counted_branches(name, count):
    """Each branch pushes or does not, so there are 2^count paths."""
    tests = "".join(f"if L.ToBool({i + 1}) {{\n{PUSH}n++\n}}\n" for i in range(count))
    return callback(name, f"n := 0\n{tests}return n\n")


def even_branches(name, count):
    """Each branch leaves the stack as it was, or returns."""
    forms = (f"{PUSH}return 1\n", 'L.SetGlobal("seen", lua.LTrue)\n', f"{PUSH}L.Pop(1)\n")
    tests = "".join(f"if L.ToInt(1) == {i} {{\n{forms[i % 3]}}}\n" for i in range(count))
    return callback(name, f"{tests}return 0\n")


def chain(name, depth):
    links = "".join(helper(f"{name}Link{i}", f"{name}Link{i + 1}(L)\n") for i in range(depth - 1))
    last = helper(f"{name}Link{depth - 1}", PUSH)
    return callback(name, f"{name}Link0(L)\nreturn 1\n") + links + last


def one_file(code):
    return {"subject.go": go_file(code)}


def repeated(make, times, *arguments, prefix="f"):
    return "".join(make(f"{prefix}{i}", *arguments) for i in range(times))


def files(count, per_package):
    return {
        f"p{i // per_package}/f{i}.go": go_file(repeated(ordinary, 5, prefix=f"f{i}n"), "p")
        for i in range(count)
    }


def mutual_recursion():
    ping, pong = (
        helper(name, f"if L.ToBool(1) {{\n{PUSH}{other}(L)\n}}\n")
        for name, other in (("ping", "pong"), ("pong", "ping"))
    )
    subject = callback("subject", "top := L.GetTop()\nping(L)\nreturn L.GetTop() - top\n")
    return one_file(subject + ping + pong)


def import_cycle():
    cycle = {
        f"{name}/{name}.go": go_file(
            helper("Step", f"if L.ToBool(1) {{\n{other}.Step(L)\n}}\n"), name, other
        )
        for name, other in ("ab", "ba")
    }
    subject = callback("subject", f"a.Step(L)\n{PUSH}return 1\n")
    return cycle | {"subject.go": go_file(subject, "main", "a")}


def nested(depth):
    body = "if L.ToBool(1) {\n" * depth + f"{PUSH}return 1\n" + "}\n" * depth
    return one_file(callback("subject", f"{body}return 0\n"))


def of_size(size):
    return one_file(repeated(ordinary, size // len(ordinary("f100000"))))


# What grows, its smaller size, and the files for a size.
GROWING = {
    "files in one package": (50, lambda n: files(n, per_package=n)),
    "packages": (50, lambda n: files(n, per_package=1)),
    "callbacks in one file": (300, lambda n: one_file(repeated(ordinary, n))),
    "branches in a callback": (20, lambda n: one_file(repeated(even_branches, 50, n))),
    "branches that push and count": (6, lambda n: one_file(repeated(counted_branches, 50, n))),
    "helpers in a chain": (5, lambda n: one_file(repeated(chain, 100, n))),
}

# Correct code, all of it.
EXTREMES = {
    "60 branches in a row that each push": lambda: one_file(counted_branches("subject", 60)),
    "5,000 nested blocks": lambda: nested(5000),
    "A 50 MB file": lambda: of_size(50_000_000),
    "A chain of 2,000 helpers": lambda: one_file(chain("subject", 2000)),
    "Mutual recursion": mutual_recursion,
    "An import cycle": import_cycle,
}
