packages:
  - packages/*
  - examples
  - bench

onlyBuiltDependencies:
  - esbuild
