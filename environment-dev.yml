# The linters that scripts/lint runs, and what only tests use.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1 # for the built-in headers that clang-tidy needs
  - clang-tools=22.1
  - shellcheck=0.11
  - ruff=0.16
  - python=3.14 # runs what `mote layout --emit` writes
  - numpy=2.5
