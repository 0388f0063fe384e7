import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync, gzipSync } from 'node:zlib'
import { FLIP, tileFieldOf } from '@farfield/actors/tiled'
import { createTiling } from '@farfield/spatial'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readData } from '../../../test/support/data.js'
import { fixtures, fromDisk, fromMemory } from './maps.js'

const tilingOf = ({ min, size }) => createTiling({ shape: 'square', min, size })

/** Each tile that isn't empty, as `x,z`, then its id and its flips. */
function tilesOf(layer, tiling) {
  const { gids, flips } = tileFieldOf(layer, tiling)
  const at = new Int32Array(3)
  return Object.fromEntries(
    [...gids].flatMap((gid, tile) => {
      tiling.writeCoordinates(tile, at)
      return gid ? [[`${at[0]},${at[2]}`, [gid, flips[tile]]]] : []
    }),
  )
}

// Tiled 1.8.2 exported the other two from cave.tmx.
test.for(['cave.tmx', 'cave-zstd.tmx', 'cave-gzip.tmj'])('the infinite map %s fills a field', async (name) => {
  const { library, problems } = await fromDisk(join(fixtures, 'maps', name))
  const { map } = library.layouts[0]
  expect(problems).toEqual([])
  expect(map).toMatchObject({
    orientation: 'orthogonal',
    tileWidth: 8,
    tileHeight: 4,
    min: { x: -4, z: -4 },
    size: { x: 12, z: 8 },
    properties: { music: 'drip.ogg' },
    tilesets: [
      { name: 'sheet', firstGid: 1, image: '../parts/sheet.pbm', columns: 2, tileWidth: 2, tileHeight: 3, tiles: [] },
      {
        firstGid: 5,
        image: '',
        tiles: [
          {
            id: 0,
            type: 'shrub',
            image: '../parts/small.pbm',
            properties: { thorny: true, fruit: '../parts/berry.png' },
          },
          { id: 1, type: 'tree', properties: { age: 3 } },
        ],
      },
    ],
    layers: [
      { name: 'floor', offset: { x: 6, y: -2 }, opacity: 0.25, isVisible: false, properties: { at: 2 } },
      { name: 'bare', offset: { x: 0, y: 0 }, opacity: 1, isVisible: true, chunks: [] },
    ],
  })
  expect(tilesOf(map.layers[0], tilingOf(map))).toEqual({
    '-4,-4': [1, 0],
    '-3,-4': [1, 0],
    '-2,-4': [1, 0],
    '-1,-4': [2, 0],
    '-3,-2': [5, FLIP.horizontal],
    '-2,-2': [6, FLIP.vertical],
    '-1,-1': [3, FLIP.horizontal | FLIP.vertical | FLIP.diagonal],
    '4,0': [4, FLIP.diagonal],
    '7,3': [6, 0],
  })
  const part = tilingOf({ min: { x: -2, z: -3 }, size: { x: 7, z: 4 } })
  expect(Object.keys(tilesOf(map.layers[0], part))).toEqual(['-2,-2', '-1,-1', '4,0'])
})

const bytesOf = (gids) => Buffer.from(Uint32Array.from(gids).buffer)
const packed = (compression, pack) => (gids) => ({
  encoding: 'base64',
  compression,
  data: pack(bytesOf(gids)).toString('base64'),
})
const FORMS = {
  elements: (gids) => ({ tiles: gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join(''), data: gids }),
  csv: (gids) => ({ encoding: 'csv', data: gids }),
  base64: packed('', (bytes) => bytes),
  gzip: packed('gzip', gzipSync),
  zlib: packed('zlib', deflateSync),
}

const xmlOf = (width, height, { encoding = '', compression = '', data, tiles }) =>
  `<map>\n<layer name="a" width="${width}" height="${height}"><data encoding="${encoding}" compression="${compression}">\r\n${tiles ?? data}\r\n</data></layer></map>`
const jsonOf = (width, height, { encoding, compression, data }) =>
  JSON.stringify({ layers: [{ type: 'tilelayer', name: 'a', width, height, encoding, compression, data }] })

test('any tiles come back from every encoding, in XML and JSON', async () => {
  const gid = fc.oneof(
    fc.constantFrom(0, 1, 0xffffffff),
    fc.nat(0xffffffff).filter((one) => one & 0x0fffffff),
  )
  const grid = fc.tuple(
    fc.integer({ min: 1, max: 5 }),
    fc.integer({ min: 1, max: 5 }),
    fc.array(gid, { minLength: 25, maxLength: 25 }),
  )
  await fc.assert(
    fc.asyncProperty(grid, async ([width, height, all]) => {
      const written = all.slice(0, width * height)
      for (const form of Object.values(FORMS)) {
        for (const textOf of [xmlOf, jsonOf]) {
          const { library, problems } = await fromMemory({ map: textOf(width, height, form(written)) })
          const { map } = library.layouts[0]
          const { gids, flips } = tileFieldOf(map.layers[0], tilingOf(map))
          expect([problems, Array.from(gids, (id, i) => id + flips[i] * 0x10000000)]).toEqual([[], written])
        }
      }
    }),
    { numRuns: 30 },
  )
})

test("an outside map's layers hold the numbers that its file has", async (context) => {
  for (const name of ['excalibur/orthogonal.tmx', 'rs-tiled/tiled_object_template.tmx']) {
    const written = [...String(readData(context, `tiled/${name}`)).matchAll(/"csv">([^<]*)/g)]
    const { map } = (await fromDisk(join(process.env.FARFIELD_DATA, 'tiled', name))).library.layouts[0]
    expect(map.layers.map((layer) => [...tileFieldOf(layer, tilingOf(map)).gids])).toEqual(
      written.map(([, csv]) => csv.split(',').map((gid) => gid & 0x0fffffff)),
    )
  }
})

const ZSTD = /KLUv\S+/.exec(readFileSync(join(fixtures, 'maps/cave-zstd.tmx'), 'utf8'))[0]
const zstd = (data) => ({ encoding: 'base64', compression: 'zstd', data })
const flipLast = (bytes) => Buffer.from(bytes.map((byte, i) => (i === bytes.length - 1 ? ~byte : byte)))

test.for([
  [FORMS.csv([1, 2, 3]), 'has 3 tiles here, but its size is 2 by 2'],
  [FORMS.elements([1, 2, 3, 4, 5]), 'has 5 tiles here'],
  ...['x', '', '-1', '1.5', '4294967296'].map((odd) => [FORMS.csv([1, 2, odd, 4]), `"${odd}" in column 1 of row 2`]),
  [{ encoding: 'hex', data: '00' }, 'unknown encoding "hex"'],
  [{ encoding: 'base64', data: 'AA*A' }, "isn't valid base64"],
  [{ encoding: 'base64', data: 'AAAA' }, 'has 3 bytes'],
  [packed('lzma', gzipSync)([1]), 'unknown compression "lzma"'],
  [
    packed('zlib', (bytes) => flipLast(deflateSync(bytes)))([1, 2, 3, 4]),
    "can't be decompressed: incorrect data check",
  ],
  [packed('gzip', (bytes) => gzipSync(bytes).subarray(0, -9))([1, 2, 3, 4]), "can't be decompressed"],
  [FORMS.gzip(Array(100_000).fill(0)), 'more tiles than its size allows'],
  [zstd(ZSTD), 'more tiles than its size allows'],
  [zstd(ZSTD.slice(0, 20)), "can't be decompressed"],
])('bad tiles are refused, with their layer: %#', async ([form, cause]) => {
  const { problems } = await fromMemory({ map: xmlOf(2, 2, form) })
  expect(problems).toEqual([expect.stringMatching(/^map:2:\d+: error: The layer "a" /)])
  expect(problems[0]).toContain(cause)
})

test('too many tiles are refused before any is decoded, and far chunks cost nothing until a field spans them', async () => {
  expect((await fromMemory({ map: xmlOf(10_000, 5001, zstd('*')) })).problems).toEqual([
    expect.stringContaining('limit of 50000000 tiles'),
  ])
  const chunks = [-20_000, 20_000].map((x) => ({ x, y: x, width: 1, height: 1, data: [7] }))
  const { library, problems } = await fromMemory({ map: JSON.stringify({ layers: [{ type: 'tilelayer', chunks }] }) })
  const { map } = library.layouts[0]
  expect(problems).toEqual([])
  expect(() => tileFieldOf(map.layers[0], tilingOf(map))).toThrow('Make a tiling for a part')
  expect(tilesOf(map.layers[0], tilingOf({ min: map.min, size: { x: 2, z: 2 } }))).toEqual({ '-20000,-20000': [7, 0] })
})
