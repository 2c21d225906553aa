#!/usr/bin/env bash
# The conda recipe must name the project's version, and the packages that ./run builds with.
# Usage: recipe_test.sh ROOT VERSION
set -euo pipefail
recipe=$1/packaging/conda/recipe.yaml
only_for_tests='^(gtest|rapidcheck)\b'

pins() { sed -n 's/^ *- \([^ ]*=[^ ]*\).*/\1/p' | sort -u; }

grep -qx "  version: $2" "$recipe" || { echo "the recipe's version is not $2"; exit 1; }
wanted=$(pins <"$1/environment.yml" | grep -Ev "$only_for_tests")
diff -u --label environment.yml --label "the recipe's build and host" <(echo "$wanted") <(sed '/^  run:/,$d' "$recipe" | pins)
diff -u --label environment.yml --label "the whole recipe" <(echo "$wanted") <(pins <"$recipe")
