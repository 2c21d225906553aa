# The linters that scripts/lint runs.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1 # for the built-in headers that clang-tidy needs
  - clang-tools=22.1
  - shellcheck=0.11
