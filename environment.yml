# What it takes to build and run Mote. Linters are in environment-dev.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake=4.4
  - ninja=1.13
  - gxx_linux-64=14.4
  - sysroot_linux-64=2.28
  - cuda-version=13.0
  - cuda-nvcc=13.0
  - cuda-cudart-dev=13.0
  - cuda-cudart-static=13.0
  - cccl=3.0
  - glfw=3.5
  - glew=2.3
  - glm=1.0
  - imgui=1.92
  - implot=0.17
  - libgl-devel=1.7
  - libegl-devel=1.7
  - libopengl-devel=1.7
  - tomlplusplus=3.3
  - cli11=2.7
  - fmt=12.2
  - nlohmann_json=3.12
  - libpng=1.6
  - zlib=1.3
  - gtest=1.18
