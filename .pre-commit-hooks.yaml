- id: pushcheck
  name: pushcheck
  description: Stops GopherLua stack miscounts in the changed Go files, and those they cause elsewhere.
  entry: pushcheck --hook
  language: python
  types: [go]
  require_serial: true
  always_run: true # pre-commit names no deleted file, and after a merge only those with conflicts
  stages: [pre-commit, pre-merge-commit, pre-push, manual] # not a checkout or a rebase
  minimum_pre_commit_version: 3.2.0 # for these names

- id: pushcheck-sarif
  name: pushcheck (SARIF)
  description: Checks the whole tree and writes pushcheck.sarif.
  entry: pushcheck --format concise --sarif pushcheck.sarif
  language: python
  pass_filenames: false # each batch of names would overwrite the file
  always_run: true # a deleted file, a setting or a baseline changes the result too
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
