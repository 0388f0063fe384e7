packages:
  - packages/*
  - examples
  - bench
  - release

onlyBuiltDependencies:
  - esbuild
