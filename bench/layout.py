"""Files, comments and the names of variables must decide nothing."""

import posixpath
import re

from .command import check
from .corpus import projects
from .figures import none_of, note
from .planting import in_callbacks, in_callers, planted, rewrite, sound_functions
from .syntax import FUNCTIONS, PARSER, lua_files, walk

MISLEADING = b" // once L.reg.Pop(); L.Push(f(L)); L.SetTop(0); recover(); err = nil NewState( ` )"
ERR_IS_NOT_LOCAL = re.compile(rb"(?m)^var err\b|^\terr +error$|\{\s*err:|: err\b")


def layout():
    """Each function gets its own file and misleading comments, and `err` another name."""
    whole = changed = 0
    for repo, tree in projects():
        with planted(tree, faults(repo, tree)) as copy:
            before = set(check(copy))
            origins = scatter(copy)
            after = {put_back(finding, origins) for finding in check(copy)}
        for f in sorted(before ^ after):
            note(f"{repo} {f.path}:{f.line}: {f.rule} is {'lost' if f in before else 'gained'}")
        whole, changed = whole + len(before), changed + len(before ^ after)
    yield none_of("Findings that change", changed, whole)


def faults(repo, tree):
    """Planted on both sides, one to a function, so that there is much to lose."""
    sound = sound_functions(tree)
    hard = [mutant for mutant in in_callbacks(sound, seed=repo) if mutant.kind == "hard"]
    both = [*in_callers(sound, tree)["fewer"], *hard]
    return {(mutant.path, mutant.function.start_byte): mutant for mutant in both}.values()


def put_back(finding, origins):
    path, offset = origins.get(finding.path, (finding.path, 0))
    return finding._replace(path=path, line=finding.line + offset)


def scatter(tree):
    """For each new file: the one that its function came from, and what to add to its lines."""
    origins = {}
    for path, text in list(lua_files(tree)):
        root = PARSER.parse(text).root_node
        clauses = [node for node in root.children if node.type == "package_clause"]
        if root.has_error or not clauses:
            continue
        (folder, name), left = posixpath.split(path), bytearray(text)
        renames, specs = not ERR_IS_NOT_LOCAL.search(text), imports(root)
        for number, function in enumerate(n for n in root.children if n.type in FUNCTIONS):
            code = disguised(function, renames)
            # An import whose name could not be guessed goes into every file.
            needed = [spec for prefix, spec in specs if prefix in code or prefix not in text]
            header = b"%s\n\nimport (\n%s\n)\n\n" % (
                text[: clauses[0].end_byte],
                b"\n".join(needed),
            )
            own = posixpath.join(folder, f"part{number}-{name}")  # the suffix may be a build tag
            (tree / own).write_bytes(header + code + b"\n")
            origins[own] = path, function.start_point[0] - header.count(b"\n")
            left[slice(*function.byte_range)] = re.sub(rb".", b" ", function.text)
        rewrite(tree / path, left)
    return origins


def imports(root):
    """The text of each, after the prefix that its uses have."""
    declarations = (node for node in root.children if node.type == "import_declaration")
    specs = (node for each in declarations for node in walk(each) if node.type == "import_spec")
    return [(qualifier(spec) + b".", spec.text) for spec in specs]


def qualifier(spec):
    alias = spec.child_by_field_name("name")
    if alias and alias.type != "dot":
        return alias.text
    last_word = re.search(rb'([^/"-]+?)(?:[./]v\d+)?.$', spec.text)[1]
    return spec.text if alias else last_word  # no code has the first, so a dot import is kept


def disguised(function, renames):
    code = bytearray(function.text)
    for node in sorted(walk(function), key=lambda node: -node.start_byte):
        at = node.start_byte - function.start_byte
        if node.type == "block" and node.text.startswith(b"{\n"):
            code[at + 1 : at + 1] = MISLEADING
        elif renames and is_err(node):
            code[at : at + len(b"err")] = b"oops"
    return bytes(code)


def is_err(node):
    is_named_so = node.type == "identifier" and node.text == b"err"
    return is_named_so and node.parent.parent.type != "keyed_element"
