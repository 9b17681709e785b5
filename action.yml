name: pushcheck
description: Finds GopherLua stack miscounts in Go source, annotates them and writes SARIF
branding:
  icon: layers
  color: blue

inputs:
  working-directory:
    description: The folder to check, from the workspace. Paths in other inputs start here.
    default: "."
  paths:
    description: >-
      Files, folders or Go patterns to annotate and fail on, separated by spaces or lines.
      The SARIF file still covers the whole working directory.
    default: ""
  only-new:
    description: >-
      Annotate and fail on only what a pull request or a push introduces.
      Other events always cover every finding.
    default: "true"
  fail-on:
    description: "The lowest level that fails the step: note, warning, error or never."
    default: ""
  select:
    description: Run only these rules, separated by commas.
    default: ""
  ignore:
    description: Do not run these rules.
    default: ""
  baseline:
    description: A baseline file, in place of the one that .pushcheck.toml names.
    default: ""
  sarif-file:
    description: Where to write SARIF. By default, a temporary file.
    default: ""
  upload-sarif:
    description: Upload the SARIF to code scanning, which needs the security-events permission.
    default: "false"
  category:
    description: The category of the upload. By default, each working directory has its own.
    default: ""
  python:
    description: A Python 3.15 or later with pip, in place of the one that the Action finds.
    default: ""

outputs:
  count:
    description: The number of findings that were annotated.
    value: ${{ steps.check.outputs.count }}
  total:
    description: The number of findings in the SARIF file, old ones included.
    value: ${{ steps.check.outputs.total }}
  sarif-file:
    description: The absolute path of the SARIF file.
    value: ${{ steps.check.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - name: Find Python
      id: python
      if: inputs.python == ''
      continue-on-error: true # the image's own Python may do
      uses: actions/setup-python@6d4fd22b20465ccc0f7354476588e8df7c9ca0e0 # v7.1.0
      with:
        python-version: "3.15"
        update-environment: false

    # Findings and errors do not fail this step, so that the upload comes first.
    - name: Check
      id: check
      shell: bash
      env:
        PUSHCHECK_INPUTS: ${{ toJSON(inputs) }}
        PUSHCHECK_PYTHON: ${{ inputs.python }}
        PUSHCHECK_SET_UP_PYTHON: ${{ steps.python.outputs.python-path }}
        PUSHCHECK_TOKEN: ${{ github.token }}
      run: bash "$GITHUB_ACTION_PATH/src/pushcheck/action/launch.sh"

    - name: Upload SARIF
      id: upload
      if: steps.check.outputs.upload == 'true'
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        category: ${{ steps.check.outputs.category }}
        checkout_path: ${{ steps.check.outputs.root }}
        ref: ${{ steps.check.outputs.ref }}
        sha: ${{ steps.check.outputs.sha }}

    - name: Explain a refused upload
      if: steps.upload.outcome == 'failure'
      shell: bash
      run: >-
        echo "::warning title=pushcheck::The SARIF was not uploaded. Code scanning must be enabled,
        and the job needs 'security-events: write', which a fork or Dependabot may lack.
        The annotations, the summary and the result of this step are not affected."

    - name: Fail on findings or errors
      if: steps.check.outputs.status != '0'
      shell: bash
      env:
        STATUS: ${{ steps.check.outputs.status }}
      run: exit "$STATUS"
