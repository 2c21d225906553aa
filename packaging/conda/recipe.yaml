# scripts/build-package builds this. tests/packaging/recipe_test.sh keeps its version equal to the project's, and its
# packages equal to those of environment.yml.
package:
  name: mote
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  # Mote runs its compilers again, for `mote layout`, and remembers where they were. With them in the
  # package's own prefix, conda rewrites those paths when it installs.
  merge_build_and_host_envs: true
  script:
    file: build.sh
    env:
      MOTE_ARCH: ${{ env.get("MOTE_ARCH", default="") }}

requirements:
  build:
    - cmake=4.4
    - ninja=1.13
  host:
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
    - eigen=5.0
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
    - libdeflate=1.25
    - assimp=6.0
    - openexr=3.4
    - indicators=2.3
    - ffmpeg=8.1
    - elfutils=0.194
    - clang-20=20.1
  # Shared libraries add themselves, and bring their headers. `mote layout` and find_package(Mote) need these too.
  run:
    - gxx_linux-64=14.4
    - sysroot_linux-64=2.28
    - cuda-version=13.0
    - cuda-nvcc=13.0
    - cuda-cudart-dev=13.0
    - cuda-cudart-static=13.0
    - cccl=3.0
    - eigen=5.0
    - libgl-devel=1.7
    - libegl-devel=1.7
    - libopengl-devel=1.7
    - tomlplusplus=3.3
    - cli11=2.7
    - nlohmann_json=3.12
    - zlib=1.3
    - indicators=2.3
    - clang-20=20.1

tests:
  - script:
      - mote --version
      - mote check logo
      - mote layout >/dev/null

about:
  summary: A GPU particle animator, with a host-versus-device layout checker
  license: MIT
  license_file:
    - LICENSE
    - NOTICES.md
    - assets/fonts/OFL.txt
    - packaging/licenses/
