# The checks that are left out object to what GObject itself asks for: _Names for structs, sizeof of a pointer in its
# macros, x next to y, and one header for a whole library.
Checks: >
  bugprone-*, clang-analyzer-*, clang-diagnostic-*, misc-*, portability-*,
  -bugprone-reserved-identifier, -bugprone-sizeof-expression, -bugprone-easily-swappable-parameters,
  -misc-include-cleaner
WarningsAsErrors: '*'
