# What only tests use: the libraries that read Mote's point caches back.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - vtk-base=9.4
  - openusd=25.05
  - plyfile=1.1
