import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createCatalog, createStage, showProblem } from '@farfield/actors'
import { Problems, parseDocument, readSource, resolveDocuments } from '@farfield/actors/files'
import { readDocuments } from '@farfield/actors/node'
import { parseTiled, Tiled } from '@farfield/actors/tiled'
import { columnsOf, createWorld, defineComponent, entityOf, field, has, stringOf } from '@farfield/soa'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { readData } from '../../../test/support/data.js'

const fixtures = fileURLToPath(new URL('fixtures/tiled/', import.meta.url))

const flat = (name, value) =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, one]) => flat(`${name}.${key}`, one))
    : [[name, value]]

/** The objects of a map that Tiled exported with its templates detached. */
const objectsOf = ({ layers = [], objects = [] }) => [
  ...layers.flatMap(objectsOf),
  ...objects.map(({ id, name, type, x, y, width, height, rotation, properties = [] }) => ({
    id: String(id),
    components: {
      Tiled: { name, type, x, y, width, height, rotation },
      Properties: Object.fromEntries(properties.flatMap(({ name, value }) => flat(name, value))),
    },
  })),
]

function resultOf(documents, problems) {
  const library = resolveDocuments(documents, problems)
  const actors = library.layouts[0]?.actors.map(({ id, components }) => ({
    id,
    components: Object.fromEntries(
      components.map(({ name, attributes }) => [
        name,
        Object.fromEntries(attributes.map((one) => [one.name, one.value])),
      ]),
    ),
  }))
  return { library, actors, problems: problems.list().map(showProblem) }
}

async function fromDisk(...paths) {
  const problems = new Problems()
  return resultOf(await readDocuments(paths, problems), problems)
}

/** The first file is the map. */
async function fromMemory(files, templates) {
  const problems = new Problems()
  const [[file, content]] = Object.entries(files)
  const read = (path) => files[path] ?? Promise.reject(new Error('no such file'))
  const source = readSource(file, content, problems)
  const map = source && (await parseTiled(source, problems, { read }))
  const others = templates ? [parseDocument(readSource('t.xml', templates, problems), problems)] : []
  return resultOf([...(map ? [map] : []), ...others], problems)
}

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

// Tiled 1.8.2 made corners.tmj and corners.detached.json from corners.tmx, with --export-map and --detach-templates.
const corners = objectsOf(JSON.parse(readFileSync(join(fixtures, 'maps/corners.detached.json'), 'utf8')))

test.each(['tmx', 'tmj'])(
  "overrides, property types, paths and tiles' sizes in .%s are as Tiled has them",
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
  expect(run('check', '..', '--strict')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/3 layouts.*0 errors, 1 warning/),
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
      /^a\/m.tmx:4:13: error: Duplicate id "1"/,
      /^a\/m.tmx:4:19: error: The x of this object is ambiguous/,
      /^a\/m.tmx:6:26: error: The template "m.tmx" is not one of Tiled's templates/,
      /^a\/m.tmx:6:84: error: The property "c" must be a colour/,
      /^a\/m.tmx:7:26: warning: .*Did you mean "float"/,
      /^a\/m.tmx:8:26: error: .* is a URL/,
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
    { 'm.tmx': mapOf(`<object id="1" type="key" x="2.5">${link(2)}</object><object id="2">${link(0)}</object>`) },
    '<templates><sweep tags="key"><component name="Shiny"/></sweep></templates>',
  )
  const world = createWorld({ capacity: 8 })
  const catalog = createCatalog(library, {
    components: [Tiled, Properties, Shiny],
    onWarning: (one) => problems.push(one),
  })
  const stage = createStage(world, catalog)
  stage.load('m')
  const [key, door] = ['1', '2'].map((id) => stage.find(id))
  const { opens, gold } = columnsOf(world, Properties)
  expect(problems).toEqual([])
  expect([entityOf(world, opens[key]), opens[door], gold[key]]).toEqual([door, 0, 7])
  expect([stringOf(world, columnsOf(world, Tiled).type[key]), columnsOf(world, Tiled).x[key]]).toEqual(['key', 2.5])
  expect([has(world, key, Shiny), has(world, door, Shiny)]).toEqual([true, false])
})
