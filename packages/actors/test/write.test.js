import { readFileSync } from 'node:fs'
import { writeDocument } from '@farfield/actors/files'
import Ajv from 'ajv'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fixture, meaningOf, parse, read } from './support.js'

const awkward = [
  '__proto__',
  '7',
  '1',
  '1.50',
  '-0',
  '007',
  'true',
  'null',
  '1 2',
  '1  2',
  'a\r\n\tb',
  '<&">\'',
  '&amp;',
  ']]>',
  '--',
  '🏰',
  '\\',
]
const text = fc
  .oneof(fc.constantFrom(...awkward), fc.string({ unit: 'grapheme', maxLength: 4 }))
  .map((one) => one.trim().normalize())
const name = text.filter(Boolean)
const word = name.filter((one) => !/[\s,]/.test(one))
const few = (item) => fc.array(item, { maxLength: 2 })
const entry = (required, optional) => fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) })

const attribute = entry(
  { name },
  {
    type: fc.constantFrom('float', 'string', 'enum', 'vec2', 'ref', 'quaternion'),
    value: text,
    min: name,
    max: name,
    options: few(name.filter((one) => !/[,|]/.test(one))),
    guide: name,
    multiply: name,
  },
)
const component = fc.oneof(
  fc.record({
    name,
    isRemoved: fc.constant(false),
    attributes: few(fc.oneof(attribute, fc.record({ name, value: text }))),
  }),
  fc.record({ name, isRemoved: fc.constant(true), attributes: fc.constant([]) }),
)
const body = (children) => ({ tags: few(word), components: few(component), children })
const placement = { position: name, rotation: name, scale: name }
const actor = (children) =>
  entry({ id: name, isRemoved: fc.boolean(), ...body(children) }, { template: name, ...placement })
const children = few(actor(fc.constant([])))
const document = fc.record({
  templates: few(entry({ name, mixins: few(word), ...body(children) }, { extends: name, ...placement })),
  sweeps: few(fc.record({ tags: few(word), components: few(component) })),
  actors: fc.option(few(actor(children))),
})

test('parse, write and parse again gives the same document, within a format and across them', () => {
  fc.assert(
    fc.property(
      document,
      fc.array(fc.constantFrom('xml', 'json'), { minLength: 3, maxLength: 3 }),
      (first, formats) => {
        let current = first
        for (const format of formats) {
          const written = writeDocument(current, format)
          const { document, problems } = parse(written)
          expect(problems).toEqual([])
          expect(meaningOf(document)).toEqual(meaningOf(first))
          expect(writeDocument(document)).toBe(written)
          current = document
        }
      },
    ),
    { numRuns: 150 },
  )
})

test('an unknown attribute and an unknown component survive a re-save', () => {
  const unknown = '<attr name="Rust" value="0.5"/></component><component name="Curse"><attr name="Of" value="newts"/>'
  const newer = fixture('keep.xml').replace('value="true"/>', `$&${unknown}`)
  const before = read({ keep: newer })
  expect(before.warnings.map(({ cause }) => cause)).toEqual([
    expect.stringMatching('Rust'),
    expect.stringMatching('Curse'),
  ])
  for (const format of ['xml', 'json']) {
    expect(meaningOf(read({ keep: writeDocument(parse(newer).document, format) }))).toEqual(meaningOf(before))
  }
})

test("text that XML can't hold is refused", () => {
  expect(() => writeDocument(parse('{ "actors": [{ "id": "a\\u0001" }] }').document, 'xml')).toThrow("XML can't hold")
})

const schema = JSON.parse(readFileSync(new URL('../actors.schema.json', import.meta.url), 'utf8'))
const isValid = new Ajv({ strictRequired: false, strictTypes: false }).compile(schema)

test('the schema takes the fixture, the documented example and what is written', () => {
  const page = readFileSync(new URL('../../../docs/reference/actor-files.md', import.meta.url), 'utf8')
  const [xml, json] = ['xml', 'json'].map((format) => page.match(RegExp(`\`\`\`${format}\n([^\`]*)`))[1])
  const actorsIn = (keep) => meaningOf(read({ keep }))
  expect(actorsIn(xml)).toEqual(actorsIn(json))
  for (const file of [fixture('keep.json'), json, writeDocument(parse(fixture('keep.xml')).document, 'json')]) {
    expect(isValid(JSON.parse(file)), JSON.stringify(isValid.errors)).toBe(true)
  }
})

test.for([
  ['"extends"', '"extend"'],
  ['"float"', '"flaot"'],
  ['"id": "north",', ''],
  ['[10, 0, -20]', '[10, 0]'],
  ['"scale": 0.5', '"scale": 0'],
  ['"Creak": {}', '"Creak": []'],
  ['"min": 0', '"minimum": 0'],
])('the schema and the reader both object if %s becomes %s', ([from, to]) => {
  const keep = fixture('keep.json').replace(from, to)
  expect(isValid(JSON.parse(keep))).toBe(false)
  expect(() => expect(read({ keep }).warnings).toEqual([])).toThrow()
})
