import { readFileSync } from 'node:fs'
import { FarfieldError } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import { parseGuides } from '@farfield/memento/guide-file'
import Ajv from 'ajv'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import schema from '../guide.schema.json'

const town = readFileSync(new URL('town.guides.json', import.meta.url), 'utf8')
const fitsSchema = new Ajv({ strictTypes: false }).compile(schema)
const withFields = (fields, more) => ({ guides: { g: { fields, ...more } } })
const a = { choose: { red: 1, blue: 1 } }
const testing = (test) => withFields({ a, n: { integer: [0, 1] }, b: { value: 1, when: [{ if: test }] } })

function errorOf(text) {
  try {
    parseGuides(text, { file: 'f.json' })
    return undefined
  } catch (error) {
    expect(error).toBeInstanceOf(FarfieldError)
    return error.message
  }
}

test.for([
  [{ guides: {} }, 'guides: A file needs'],
  [[], 'The top level: This must be an object'],
  [{ guides: { g: {} } }, 'guides.g: A guide needs "fields" or "extends"'],
  [withFields({ a }, { suprise: 0.1 }), 'guides.g.suprise: There is no key "suprise". Did you mean "surprise"?'],
  [withFields({ a }, { surprise: 5 }), 'guides.g.surprise: This must be a number from 0 to 1, but is 5'],
  [withFields({ a: { choose: { red: -1 } } }), 'fields.a.choose.red: A weight must be'],
  [withFields({ a: { choose: { red: '1' } } }), 'but is "1"'],
  [withFields({ a: { choose: {} } }), 'at least one option'],
  [withFields({ a: { ...a, value: 1 } }), 'both "choose" and "value"'],
  [withFields({ a: { integer: [0.5, 1] } }), 'fields.a.integer[0]: This must be a whole number'],
  [withFields({ a: { between: [1] } }), 'must be a range'],
  [withFields({ 'a.b': a }), 'fields["a.b"]: A field\'s name'],
  [withFields({ a: { ...a, when: [a] } }), 'fields.a.when[0]: A case needs "if"'],
  [withFields({ a: { guide: { fields: {} }, count: 1e9 } }), 'fields.a.count: This must be a number from 0 to 100000'],
  [testing({ a: [] }), 'matches nothing'],
  [testing({ n: {} }), 'Bounds need'],
  [withFields({ a }, { regions: { r: { fields: {} } } }), 'regions.r: A region needs "x"'],
])('the schema and the reader both refuse shape %#', ([data, cause]) => {
  expect(fitsSchema(data)).toBe(false)
  expect(errorOf(JSON.stringify(data))).toContain(cause)
})

const chain = (length, link) => ({
  guides: Object.fromEntries(Array.from({ length }, (_, i) => [`g${i}`, i ? link(`g${i - 1}`) : { fields: { a } }])),
})
const numbered = (length, value) => Object.fromEntries(Array.from({ length }, (_, i) => [`n${i}`, value]))

test.for([
  [withFields({ a: { choose: { red: 0 } } }), 'guides.g.fields.a.choose: Every weight is 0'],
  [withFields({ a: { ...a, when: [{ if: {}, choose: { red: 0 } }] } }), 'a.when[0].choose: Every weight is 0'],
  [withFields({ a: { ...a, when: [{ if: {}, choose: { rad: 1 } }] } }), 'choose.rad: There is no option "rad". Did'],
  [withFields({ a: { ...a, when: [{ if: {}, value: 1 }] } }), 'when[0].value: This is a "choose" field'],
  [withFields({ a: {} }), 'fields.a: A field needs'],
  [withFields({ a: { between: [2, 1] } }), 'runs from 2 to 1'],
  [withFields({ a, b: { guide: { fields: {} }, count: 'a' } }), 'must be an "integer"'],
  [withFields({ a }, { regions: { r: { x: 0, fields: { b: a } } } }), 'regions.r.fields.b: There is no field'],
  [
    withFields({ a }, { regions: { r: { x: 0, fields: { a: { choose: { red: 0, blue: 0 } } } } } }),
    'r.fields.a.choose: Every',
  ],
  [
    withFields({ a, b: { guide: testing({ 'parent.a': 'blu' }).guides.g } }),
    'has no option "blu". Did you mean "blue"?',
  ],
  [testing({ aa: 'red' }), 'fields.b.when[0].if.aa: There is no field "aa". Did you mean "a"?'],
  [testing({ a: { min: 1 } }), 'has no bounds'],
  [testing({ n: '1' }), 'is never "1"'],
  [testing({ b: 1 }), 'if.b: Fields depend on each other in a cycle: "b" → "b"'],
  [
    { guides: { g: { extends: 'h' }, h: { fields: { x: { guide: 'g' } } } } },
    'x.guide: Guides depend on each other in a cycle: "g" → "h" → "g"',
  ],
  [
    { guides: { car: { fields: {} }, g: { extends: 'Car' } } },
    'g.extends: There is no guide "Car". Did you mean "car"?',
  ],
  [chain(17, (name) => ({ extends: name })), 'at most 16 deep'],
  [
    chain(8, (guide) => ({ fields: { x: { guide, count: [0, 10] } } })),
    'g5.fields.x: One thing could hold over 100000',
  ],
  [withFields(numbered(5000, a), { regions: numbered(5000, { x: 0, fields: {} }) }), 'over 200000 rules'],
])('only the reader can refuse meaning %#', ([data, cause]) => {
  expect(fitsSchema(data)).toBe(true)
  expect(errorOf(JSON.stringify(data))).toContain(cause)
})

test('two options with one hash are refused', () => {
  const names = new Map()
  let i = 0
  for (; !names.has(seedOf(`o${i}`)); i++) names.set(seedOf(`o${i}`), `o${i}`)
  const choose = { [`o${i}`]: 1, [names.get(seedOf(`o${i}`))]: 1 }
  expect(errorOf(JSON.stringify(withFields({ a: { choose } })))).toContain('have the same hash')
})

test('after any one edit, the reader refuses a shape exactly when the schema does', () => {
  const pathsIn = (value, path) =>
    Object.entries(value).flatMap(([key, inner]) => [
      [...path, key],
      ...(typeof inner === 'object' ? pathsIn(inner, [...path, key]) : []),
    ])
  const values = [
    undefined,
    null,
    true,
    -1,
    0,
    0.5,
    3,
    1e16,
    '',
    'van',
    [],
    [1, 2],
    [[1]],
    {},
    a,
    { min: 1 },
    { fields: {} },
  ]
  const meaning = /There is no (field|option|guide)|has no|is never|Every weight|A field needs|runs from|so it can't/
  let accepted = 0
  for (const path of pathsIn(JSON.parse(town), [])) {
    for (const value of values) {
      const data = JSON.parse(town)
      path.slice(0, -1).reduce((inner, key) => inner[key], data)[path.at(-1)] = value
      const text = JSON.stringify(data)
      const error = errorOf(text)
      if (!error) accepted++
      expect(fitsSchema(JSON.parse(text)), `${path} = ${JSON.stringify(value)}: ${error}`).toBe(
        !error || meaning.test(error),
      )
    }
  }
  expect(accepted).toBeGreaterThan(100)
})

test('damaged text gets a FarfieldError with a line, or still generates', () => {
  fc.assert(
    fc.property(fc.nat(town.length), fc.nat(9), fc.string({ maxLength: 2 }), (at, cut, put) => {
      const text = town.slice(0, at) + put + town.slice(at + cut)
      const error = errorOf(text)
      if (error) return void expect(error).toMatch(/^f\.json:\d+:\d+: /)
      const guides = parseGuides(text)
      for (const name of guides.names) guides.get(name).generate(at, { x: 0, y: 0, z: 0 })
    }),
  )
})

const retyped = (text) =>
  `\uFEFF${text.replace('{', '{ // cars').replace('"taxi": 0', '"taxi": /* none */ 0,')}`.replaceAll('\n', '\r\n')

test('comments, trailing commas, a BOM, CRLF and split accents read the same', () => {
  const [clean, typed] = [town, retyped(town).normalize('NFD')].map((text) => parseGuides(text).get('car'))
  for (let seed = 0; seed < 50; seed++)
    expect(typed.generate(seed, { x: 0, z: 0 })).toEqual(clean.generate(seed, { x: 0, z: 0 }))
})

test.for([
  ['"van": 2.5', '"van": -2.5', '-2.5', 'A weight'],
  ['"surprise"', '"suprise"', '"suprise"', 'no key'],
  ['"guide": "person"', '"guide": "persn"', '"persn"', 'no guide'],
  ['"van": 2.5', '"saloon": 2.5', '"saloon": 2.5', 'appears twice'],
  ['"van": 2.5,', '"van": 2.5', '"coupé": 1.5', 'A comma is missing'],
  ['[2, 17]', '[2, 1e999]', '1e999', 'Infinity'],
])('%s retyped as %s is refused at its line and column', ([from, to, culprit, cause]) => {
  const text = town.replace(from, to)
  const lines = text.split('\n')
  const line = lines.findIndex((own) => own.includes(culprit))
  for (const form of [text, retyped(text)]) {
    expect(errorOf(form)).toMatch(RegExp(`^f.json:${line + 1}:${lines[line].indexOf(culprit) + 1}: .*${cause}`))
  }
})

test('empty, huge and deep files are refused', () => {
  expect(errorOf(' // nothing')).toContain('empty')
  expect(errorOf(' '.repeat(1_000_001))).toContain('may have 1000000 characters')
  expect(errorOf('['.repeat(900_000))).toContain('f.json:1:101: Brackets')
  expect(errorOf('['.repeat(200) + ']'.repeat(200))).toContain('f.json:1:101: Brackets')
})

test('__proto__ and constructor are names like any other', () => {
  const fields = '{"__proto__":{"guide":{"fields":{"constructor":{"choose":{"__proto__":1}}}}}}'
  const guides = parseGuides(`{"guides":{"__proto__":{"fields":${fields}}}}`)
  const thing = guides.get('__proto__').generate(1)
  expect(JSON.stringify(thing)).toBe('{"__proto__":{"constructor":"__proto__"}}')
  expect(Object.getPrototypeOf(thing)).toBe(Object.prototype)
  expect(() => guides.get('toString')).toThrow('There is no guide')
})
