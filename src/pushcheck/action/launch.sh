# Starts launch.py with a Python that works on this runner.

# -I keeps the checked repository and the caller's PYTHON* variables out of the imports.
run() (
  # In a container, setup-python's interpreter does not find its own library.
  if [[ $1 == /*/bin/python ]]; then
    export LD_LIBRARY_PATH=${1%/bin/python}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  fi
  "$1" -I "${@:2}"
)

# In a container, setup-python gives the host's interpreter, which the image may be too old to load.
# It can also start, and then fail on the libraries that pip needs.
works() {
  run "$1" -c 'import pip, ssl, sys, zlib; sys.exit(sys.version_info < (3, 15))' &>/dev/null
}

for python in "${PUSHCHECK_PYTHON:-$PUSHCHECK_SET_UP_PYTHON}" "${PUSHCHECK_PYTHON:-python3}"; do
  if works "$python"; then
    run "$python" "$GITHUB_ACTION_PATH/src/pushcheck/action/launch.py"
    exit
  fi
done

if [[ $PUSHCHECK_PYTHON ]]; then
  echo "::error title=pushcheck::The input 'python' must be Python 3.15 or later, with pip."
else
  echo "::error title=pushcheck::No Python 3.15 or later with pip runs here." \
    "Install one in an earlier step, and name it in the input 'python'."
fi
exit 2
