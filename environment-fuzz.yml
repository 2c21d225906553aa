# What tests/fuzz/run builds the readers with: clang has libFuzzer and the sanitizers.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake=4.4
  - ninja=1.13
  - clangxx=22.1
  - compiler-rt=22.1
  - llvm-tools=22.1 # for the symbolizer
  - lld=22.1
  - sysroot_linux-64=2.28
  - glm=1.0
  - assimp=6.0
  - tomlplusplus=3.3
  - fmt=12.2
