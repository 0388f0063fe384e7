// Minified and gzipped. It needs the packages built.
const KILOBYTES = {
  base: 6.5,
  scheduler: 12,
  soa: 15,
  lod: 15,
  memento: 12,
  spatial: 50,
  webgl2: 26.5,
  assets: 3,
  collective: 97,
  crowd: 7,
  living: 35,
  rapier: 11,
  simulation: 3,
  react: 3,
  three: 21,
  actors: 12,
  stream: 9,
  net: 40,
  testing: 52,
  devtools: 57,
}

export default [
  // All that its root entry exports, without its peers.
  ...Object.entries(KILOBYTES).map(([name, limit]) => ({
    name,
    path: `../packages/${name}/dist/index.js`,
    import: '*',
    ignore: ['@farfield/*', '@dimforge/*', 'bitecs', 'three', 'fast-check', 'react', '@react-three/fiber'],
    gzip: true,
    limit: `${limit} kB`,
  })),
  ...[
    ['colyseus', 'index', '11.5 kB'],
    ['colyseus client', 'client', '1.5 kB'],
  ].map(([name, entry, limit]) => ({
    name,
    path: `../packages/colyseus/dist/${entry}.js`,
    ignore: ['@farfield/*', '@colyseus/*', 'express', 'pg', 'prom-client', 'node:*'],
    gzip: true,
    limit,
  })),
  {
    name: 'editor',
    path: '../packages/devtools/dist/editor.js',
    import: '*',
    ignore: ['@farfield/*'],
    gzip: true,
    limit: '26 kB',
  },
  {
    name: 'base defender',
    path: '../examples/base-defender/view/main.ts',
    ignore: ['@farfield/devtools'],
    gzip: true,
    limit: '196 kB',
  },
]
