import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createCatalog, createStage } from '@farfield/actors'
import { pointsOf, Tiled, TiledShape, TiledText } from '@farfield/actors/tiled'
import { columnsOf, createWorld, defineComponent, entityOf, field, has, stringOf } from '@farfield/soa'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { readData } from '../../../test/support/data.js'
import { fixtures, fromDisk, fromMemory } from './maps.js'

const flat = (name, value) =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, one]) => flat(`${name}.${key}`, one))
    : [[name, value]]

/** The defaults are those of Tiled's manual. */
function textOf({ fontfamily = 'sans-serif', pixelsize = 16, color = '#000000', ...rest }) {
  const flags = { wrap: false, bold: false, italic: false, underline: false, strikeout: false, kerning: true }
  const font = { fontFamily: fontfamily, pixelSize: pixelsize, color: color.replace('#', '#ff') }
  return { ...font, ...flags, halign: 'left', valign: 'top', ...rest }
}

function outlineOf({ text, ...rest }) {
  const kind = ['ellipse', 'point', 'polygon', 'polyline'].find((key) => rest[key])
  const points = rest[kind]?.map?.(({ x, y }) => `${x},${y}`).join(' ') ?? ''
  return text ? { TiledText: textOf(text) } : kind && { TiledShape: { kind, points } }
}

/** The objects of a map that Tiled exported with its templates detached. */
const objectsOf = ({ layers = [], objects = [], offsetx = 0, offsety = 0 }, [left, top] = [0, 0]) => [
  ...layers.flatMap((layer) => objectsOf(layer, [left + offsetx, top + offsety])),
  ...objects.map(({ id, name, type, x, y, width, height, rotation, properties = [], ...rest }) => ({
    id: String(id),
    components: {
      Tiled: { name, type, x: x + left + offsetx, y: y + top + offsety, width, height, rotation },
      Properties: Object.fromEntries(properties.flatMap(({ name, value }) => flat(name, value))),
      ...outlineOf(rest),
    },
  })),
]

const mapOf = (objects) => `<map>\n<objectgroup>\n${objects}\n</objectgroup></map>`
const withProperties = (properties) => mapOf(`<object id="1"><properties>${properties}</properties></object>`)

test("every outside map gives Tiled's own result, in each format", async (context) => {
  readData(context, 'tiled/sticker-knight/sandbox.tmx')
  const folder = join(process.env.FARFIELD_DATA, 'tiled')
  const results = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.detached.json'))
  expect(results.length).toBeGreaterThanOrEqual(6)
  for (const file of results) {
    const expected = objectsOf(JSON.parse(readData(context, join('tiled', file))))
    expect(expected.length).toBeGreaterThan(0)
    for (const extension of ['.tmx', '.tmj', '.detached.json']) {
      const { actors, problems } = await fromDisk(join(folder, file.replace('.detached.json', extension)))
      // Tiled writes six digits in a .tmx, where the results come from, and one .tmj has more.
      for (const {
        components: { Tiled: place },
      } of extension === '.tmj' ? actors : []) {
        for (const key of ['x', 'y']) place[key] = Number(place[key].toPrecision(6))
      }
      expect({ actors, problems }, `${file} from ${extension}`).toEqual({ actors: expected, problems: [] })
    }
  }
  expect((await fromDisk(folder)).problems.filter((line) => !line.includes('clashes with'))).toEqual([])
})

// Tiled 1.8.2 made corners.tmj and corners.detached.json from corners.tmx, with --export-map. For the latter, it
// also had --detach-templates and --resolve-types-and-properties.
const corners = objectsOf(JSON.parse(readFileSync(join(fixtures, 'maps/corners.detached.json'), 'utf8')))

test.each(['tmx', 'tmj'])(
  'overrides, property types, paths, shapes, offsets and what tiles hand down in .%s are as Tiled has them',
  async (extension) => {
    const { actors, problems } = await fromDisk(join(fixtures, `maps/corners.${extension}`))
    expect({ actors, problems }).toEqual({ actors: corners, problems: [] })
  },
)

test('the command resolves and checks maps', () => {
  const run = (...args) =>
    spawnSync(process.execPath, [join(root, 'packages/cli/dist/farfield.js'), ...args], {
      cwd: join(fixtures, 'maps'),
      encoding: 'utf8',
    })
  expect(JSON.parse(run('resolve', 'corners.tmx', '--json').stdout).actors).toMatchObject(corners)
  const [floor] = JSON.parse(run('resolve', 'cave-zstd.tmx', '--json', '--tiles').stdout).map.layers
  expect([floor.gids[2].join(''), floor.flips[2].join('')]).toEqual(['056000000000', '084000000000'])
  expect(run('check', '..', '--strict')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/6 layouts.*0 errors, 1 warning/),
    stderr: expect.stringMatching(/corners.tmx:1:1: warning: .* clashes with that of .*corners.tmj/),
  })
})

const VARIATIONS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a byte order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  capitals: (text) =>
    text.replace(/<\/?\w+|\s\w+=(?=")|"(id|x|layers|objects|type|value)":|"(int|float|bool)"/g, (word) =>
      word.toUpperCase(),
    ),
  comments: (text) =>
    text
      .replace('<objectgroup', '<!-- a -- b -->$&')
      .replace('"layers"', '/* a */ $&')
      .replace(/\}\s*$/, ',}'),
  'spaces around numbers': (text) => text.replace(/ (x|id|gid|width|template)="([^"]*)"/g, ' $1=" $2 "'),
  backslashes: (text) => text.replaceAll('template="../parts/', 'template="..\\parts\\'),
  'class for type': (text) => text.replace(/(<object [^>]*)type=/g, '$1class='),
}

test.each(Object.keys(VARIATIONS))('files with %s read as the clean ones do', async (name) => {
  for (const file of ['maps/corners.tmx', 'maps/corners.tmj']) {
    const paths = [file, ...readdirSync(join(fixtures, 'parts')).map((part) => `parts/${part}`)].filter(
      (path) => !path.endsWith('.pbm'),
    )
    const files = paths.map((path) => [path, VARIATIONS[name](readFileSync(join(fixtures, path), 'utf8'))])
    const { actors, problems } = await fromMemory(Object.fromEntries(files))
    expect({ actors, problems }).toEqual({ actors: corners, problems: [] })
  }
})

test('lists, defaults, odd names and the properties of old JSON', async () => {
  const xml = withProperties(
    '<property name="loot" type="list"><item type="int" value="3"/><item type="list"><item value="a"/></item></property>' +
      '<property name="__proto__" type="int"/>',
  )
  const list = [
    { type: 'int', value: 3 },
    { type: 'list', value: [{ type: 'string', value: 'a' }] },
  ]
  const json = (object) => JSON.stringify({ layers: [{ objects: [object] }] })
  const maps = [
    xml,
    json({
      properties: [
        { name: 'loot', type: 'list', value: list },
        { name: '__proto__', type: 'int' },
      ],
    }),
    json({ properties: { loot: list, ['__proto__']: '0' }, propertytypes: { ['__proto__']: 'int' } }),
  ]
  for (const map of maps) {
    const [{ components }] = (await fromMemory({ map })).actors
    expect(Object.entries(components.Properties)).toEqual([
      ['loot.0', 3],
      ['loot.1.0', 'a'],
      ['__proto__', 0],
    ])
  }
})

test("an outside map's objects have the classes and properties that Tiled resolves for them", async (context) => {
  readData(context, 'tiled/excalibur/orthogonal.tmx')
  const { actors } = await fromDisk(join(process.env.FARFIELD_DATA, 'tiled/excalibur/orthogonal.tmx'))
  expect(actors[3].components).toMatchObject({
    Tiled: { type: 'Collectable' },
    Properties: { item: 'arrow', otherprop: 'something else' },
  })
})

test('a tile of old JSON hands down its type and its properties', async () => {
  const tileset = {
    firstgid: 1,
    tiles: { 1: { type: 'key' } },
    tileproperties: { 1: { gold: '5' } },
    tilepropertytypes: { 1: { gold: 'int' } },
  }
  const { actors } = await fromMemory({
    map: JSON.stringify({ tilesets: [tileset], layers: [{ objects: [{ gid: 2 }] }] }),
  })
  expect(actors[0].components).toMatchObject({ Tiled: { type: 'key' }, Properties: { gold: 5 } })
})

test('a missing tileset is a warning, unless an object takes its size from it', async () => {
  const mapWith = (keys) =>
    mapOf(`<object gid="1" ${keys}/>`).replace('<map>', '$&<tileset firstgid="1" source="a.tsx"/>')
  const warning = expect.stringMatching(/^map:1:36: warning: The tileset "a.tsx" can't be read/)
  expect((await fromMemory({ map: mapWith('width="1" height="1"') })).problems).toEqual([warning])
  expect((await fromMemory({ map: mapWith('') })).problems).toEqual([
    warning,
    expect.stringContaining('error: An object'),
  ])
})

// Tiled's rasteriser draws the isometric object at the same place as one that is put there with no offset.
test.for([
  ['orientation="hexagonal"', [44, 40]],
  ['orientation="isometric"', [42, 28]],
  ['orientation="oblique" skewx="8"', [39, 40]],
])("a layer's offset moves its objects on the screen of a map with %s", async ([keys, place]) => {
  const layer =
    '<group offsetx="20"><objectgroup offsetx="4" offsety="10"><object x="20" y="30"/></objectgroup></group>'
  const [{ components }] = (await fromMemory({ map: `<map ${keys} tilewidth="32" tileheight="16">${layer}</map>` }))
    .actors
  expect([components.Tiled.x, components.Tiled.y]).toEqual(place)
})

test('objects with one id are all kept', async () => {
  const { actors, problems } = await fromMemory({
    map: mapOf([7, 8, 7, 7].map((id, x) => `<object id="${id}" x="${x}"/>`).join('')),
  })
  expect([problems, actors.map(({ id, components }) => `${id} ${components.Tiled.x}`)]).toEqual([
    [],
    ['7 0', '8 1', '7#2 2', '7#3 3'],
  ])
})

test('one run gives every problem its file, line, column and cause', async () => {
  const { problems } = await fromMemory({
    'a/m.tmx': mapOf(
      [
        '<object id="1" template="gone.tx"/>',
        '<object id="1" x="1,5" template="bad.tx"/>',
        '<object id="3" template="cut.tj"/>',
        '<object id="4" template="m.tmx"><properties><property name="c" type="color" value="#12"/>',
        '<property name="f" type="flaot" value="1"/></properties></object>',
        '<object id="5" template="ext:a.tx"/>',
        '<object id="6"><polygon points="0,0 1,5,2"/></object>',
      ].join('\n'),
    ),
    'a/bad.tx':
      '<template><object><properties>\n<property name="n" type="int" value="x"/></properties></object></template>',
    'a/cut.tj': '{"object":',
  })
  expect(problems).toEqual(
    [
      /^a\/bad.tx:2:38: error: Properties.n must be/,
      /^a\/cut.tj:1:11: error: This isn't valid JSON/,
      /^a\/m.tmx:3:26: error: The template "gone.tx" can't be read: no such file/,
      /^a\/m.tmx:4:19: error: The x of this object is ambiguous/,
      /^a\/m.tmx:6:26: error: The template "m.tmx" is not one of Tiled's templates/,
      /^a\/m.tmx:6:84: error: The property "c" must be a colour/,
      /^a\/m.tmx:7:26: warning: .*Did you mean "float"/,
      /^a\/m.tmx:8:26: error: .* is a URL/,
      /^a\/m.tmx:9:33: error: Point 2 of this polygon must be two numbers/,
    ].map((pattern) => expect.stringMatching(pattern)),
  )
})

test('on disk, a template must be a file, and an actor file is not mistaken for a map', async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'farfield-tiled-'))
  context.onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(
    join(folder, 'm.xml'),
    mapOf('<object template="."/><object template="gone.tx"/>').replace('<map', '<map '),
  )
  writeFileSync(join(folder, 't.json'), '{"templates": {"Cake": {"components": {"Food": {"layers": 3}}}}}')
  const { library, problems } = await fromDisk(folder)
  expect(problems.map((line) => line.split("can't be read: ")[1])).toEqual([
    'it is not a file.',
    'no such file or directory.',
  ])
  expect(library.templates).toHaveLength(1)
})

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('')
const wide = (count) => many(count, (i) => `<property name="p${i}"/>`)

test.each([
  ['100 deep', () => ({ m: `<map>${'<group>'.repeat(5000)}` })],
  ['250000 objects', () => ({ m: mapOf('<object/>'.repeat(250_001)) })],
  ['500000 objects and lists', () => ({ m: `{"layers":[{"objects":[${'{},'.repeat(500_000)}]}]}` })],
  ['256 properties', () => ({ m: withProperties(wide(257)) })],
  ['200 characters', () => ({ m: withProperties(`<property name="${'a'.repeat(201)}"/>`) })],
  ['16000000 bytes', () => ({ m: mapOf('<object template="t"/>'), t: ' '.repeat(16_000_001) })],
  [
    '1000000 properties',
    () => ({
      m: mapOf('<object template="t"/>'.repeat(4000)),
      t: `<template><object><properties>${wide(256)}</properties></object></template>`,
    }),
  ],
])('input past the limit of %s is refused', async (limit, files) => {
  expect((await fromMemory(files())).problems).toEqual([expect.stringContaining(limit)])
})

test('a game spawns objects with its own Properties, and a sweep adds components by type', async () => {
  const Properties = defineComponent('Properties', { opens: field.entity(), gold: field.i32(7) })
  const Shiny = defineComponent('Shiny')
  const link = (id) =>
    `<properties><property name="opens" type="object" value="${id}"/><property name="other"/></properties>`
  const { library, problems } = await fromMemory(
    {
      'm.tmx': mapOf(
        `<object id="1" type="key" x="2.5">${link(2)}<polyline points="0,0 1.5,-2"/></object><object id="2">${link(0)}<text valign="bottom">Shut</text></object>`,
      ),
    },
    '<templates><sweep tags="key"><component name="Shiny"/></sweep></templates>',
  )
  const world = createWorld({ capacity: 8 })
  const catalog = createCatalog(library, {
    components: [Tiled, TiledShape, TiledText, Properties, Shiny],
    onWarning: (one) => problems.push(one),
  })
  const stage = createStage(world, catalog)
  stage.load('m')
  const [key, door] = ['1', '2'].map((id) => stage.find(id))
  const { opens, gold } = columnsOf(world, Properties)
  expect(problems).toEqual([])
  expect([entityOf(world, opens[key]), opens[door], gold[key]]).toEqual([door, 0, 7])
  expect([stringOf(world, columnsOf(world, Tiled).type[key]), columnsOf(world, Tiled).x[key]]).toEqual(['key', 2.5])
  const [{ kind, points }, { text, valign }] = [columnsOf(world, TiledShape), columnsOf(world, TiledText)]
  expect([kind[key], pointsOf(stringOf(world, points[key]))[1]]).toEqual([4, { x: 1.5, y: -2 }])
  expect([stringOf(world, text[door]), valign[door], has(world, door, TiledShape)]).toEqual(['Shut', 2, false])
  expect([has(world, key, Shiny), has(world, door, Shiny)]).toEqual([true, false])
})
