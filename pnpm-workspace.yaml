packages:
  - packages/*
  - examples
  - bench
  - release
  - site

onlyBuiltDependencies:
  - esbuild
