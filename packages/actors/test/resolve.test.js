import { Problems, resolveDocuments } from '@farfield/actors/files'
import { seedOf } from '@farfield/memento'
import { defineGuide } from '@farfield/memento/guide'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fixture, libraryOf, meaningOf, parse, read } from './support.js'

const valuesOf = ({ components }) =>
  Object.fromEntries(
    components.map(({ name, attributes }) => [
      name,
      Object.fromEntries(attributes.map((one) => [one.name, one.value])),
    ]),
  )

const actorsOf = (content, more) =>
  Object.fromEntries(
    libraryOf({ ...more, layout: content }).layouts[0].actors.map((actor) => [actor.id, valuesOf(actor)]),
  )

function problemsOf(content) {
  try {
    return read({ f: content }).warnings.map(({ cause }) => cause)
  } catch (error) {
    expect(error.name).toBe('FarfieldError')
    return error.message.split('\n')
  }
}

const component = (name, ...attributes) =>
  `<component name="${name}">${attributes.map((one) => `<attr ${one}/>`).join('')}</component>`
const withAttribute = (keys) => `<layout><actor id="a">${component('C', `name="A" ${keys}`)}</actor></layout>`
const range = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('')
const keep = fixture('keep.xml')

describe('layers', () => {
  test.for(['keep.xml', 'keep.json'])('%s resolves to what it says', (name) => {
    const Aim = [0, -1, 0]
    expect(actorsOf(fixture(name))).toEqual({
      north: {
        Hinge: { Speed: 0.25, Barred: true, Lever: 'north/lever' },
        Sign: { Text: 'Café & "inn"', Script: 'runes' },
        Health: { Points: 400 },
      },
      'north/lever': {},
      'north/torch': { Light: { Color: '#0000ff', Aim } },
      postern: { Hinge: { Speed: 0.5, Barred: false, Lever: 'north/lever' }, Creak: {} },
      'postern/lever': {},
    })
  })

  test('an attribute says where its value came from, and what an override hides', () => {
    const [speed, barred] = libraryOf({ keep }).layouts[0].actors[0].components[0].attributes
    expect(speed).toMatchObject({
      type: 'float',
      min: 0,
      max: 2,
      origin: 'template',
      template: 'Gate',
      at: { line: 7 },
    })
    expect(barred).toMatchObject({ type: 'bool', origin: 'override', inherited: { value: false, template: 'Gate' } })
  })

  test('any family of templates resolves as laying down each ancestor once does', () => {
    const name = fc.constantFrom('A', 'B', '__proto__')
    const body = fc.record({
      tags: fc.array(fc.constantFrom('x', 'y', '!x'), { maxLength: 2 }),
      components: fc.dictionary(name, fc.option(fc.dictionary(name, fc.nat(9)), { freq: 4 })),
    })
    const family = fc.array(fc.tuple(body, fc.array(fc.nat(), { maxLength: 3 })), { minLength: 1, maxLength: 7 })
    fc.assert(
      fc.property(family, body, body, (bodies, sweep, own) => {
        const parents = bodies.map(([, picks], i) => (i === 0 ? [] : picks.map((pick) => pick % i)))
        const lineOf = (i) => [...new Set([...parents[i].flatMap(lineOf), i])]
        const last = bodies.length - 1
        const layers = [...lineOf(last).map((i) => bodies[i][0]), own]
        const tags = layers.flatMap((layer) => layer.tags)
        if (tags.includes('y') && tags.lastIndexOf('x') <= tags.lastIndexOf('!x')) layers.splice(-1, 0, sweep)
        const expected = new Map()
        for (const [key, values] of layers.flatMap(({ components }) => Object.entries(components))) {
          if (values) expected.set(key, { ...expected.get(key), ...values })
          else expected.delete(key)
        }
        const templates = bodies.map(([one], i) => {
          const [first, ...mixins] = parents[i].map((parent) => `T${parent}`)
          return [`T${i}`, { ...one, extends: first, mixins }]
        })
        const file = {
          templates: Object.fromEntries(templates.reverse()),
          sweeps: [{ ...sweep, tags: ['y', '!x'] }],
          actors: [{ id: 'a', template: `T${last}`, ...own }],
        }
        expect(JSON.parse(JSON.stringify(actorsOf(JSON.stringify(file)).a))).toEqual(Object.fromEntries(expected))
      }),
      { numRuns: 300 },
    )
  })

  test("a sweep stays in range, and a layout's own reaches no other", () => {
    const sweep = `<sweep tags="wooden">${component('Hinge', 'name="Speed" multiply="100"')}${component('Health', 'name="Points" multiply="0.333"')}</sweep>`
    const [own, other] = libraryOf({
      own: keep.replace('</layout>', `${sweep}</layout>`),
      other: '<layout><actor id="a" template="CastleGate"/></layout>',
    }).layouts
    expect(valuesOf(own.actors[0])).toMatchObject({ Hinge: { Speed: 2 }, Health: { Points: 133 } })
    expect(valuesOf(own.actors[3]).Health).toBeUndefined()
    expect(valuesOf(other.actors[0]).Hinge.Speed).toBe(0.25)
  })

  test('an attribute with no type takes the one that other templates give it', () => {
    const torch = `<actor id="t" template="Torch">${component('hinge', 'name="barred" value="1"')}</actor></layout>`
    expect(actorsOf(keep.replace('</layout>', torch)).t.Hinge).toEqual({ Barred: true })
  })

  test('references look outwards from the actor', () => {
    const refs = component(
      'R',
      ...['..', 'b', '/b', 'c', 'nobody'].map((value, i) => `name="r${i}" type="ref" value="${value}"`),
    )
    const layout = `<layout><actor id="a"><actor id="b">${refs}</actor></actor><actor id="b"/><actor id="c"/></layout>`
    expect(Object.values(actorsOf(layout)['a/b'].R)).toEqual(['a', 'a/b', 'b', 'c', null])
    expect(problemsOf(layout)).toEqual([expect.stringContaining('"nobody"')])
  })

  test("an attribute draws from a guide at the actor's place, times its sweeps, within its range", () => {
    const definition = {
      fields: { size: { between: [1, 3] } },
      regions: { east: { x: [5, 99], fields: { size: { between: [0, 1] } } } },
    }
    const layout = `<layout><template name="T" tags="t">${component('C', 'name="A" type="float" guide="g.size" max="5"')}</template>
      <sweep tags="t">${component('C', 'name="A" multiply="2"')}</sweep>
      ${range(20, (i) => `<actor id="${i}" template="T" position="${i % 8} 0 0"/>`)}</layout>`
    const sizeOf = (i) => defineGuide(definition).generate(seedOf('layout', `${i}`), { x: i % 8, z: 0 }).size
    const guides = { guides: JSON.stringify({ guides: { g: definition } }) }
    expect(Object.values(actorsOf(layout, guides)).map(({ C }) => C.A)).toEqual(
      Array.from({ length: 20 }, (_, i) => Math.min(5, 2 * sizeOf(i))),
    )
    expect(() => actorsOf(layout.replace('g.size', 'g.sise'), guides)).toThrow('Did you mean "size"?')
    expect(problemsOf(layout)).toEqual(['Unknown guide "g".'])
  })
})

describe('files as people type them', () => {
  const json = fixture('keep.json')
  const utf16 = (text) => Buffer.from(text, 'utf16le')
  const JSON_KEYS = /"(templates|actors|components|children|type|value|id|template|tags|extends|min)":/g
  test.for(
    Object.entries({
      'upper-case elements and keys': keep.replace(/<\/?\w+| \w+=/g, (word) => word.toUpperCase()),
      'end tags in another case': keep.replaceAll('</component', '</Component'),
      'upper-case types': keep.replace(/type="\w+"/g, (pair) => pair.toUpperCase()),
      'other words for true and false': keep.replace('value="0"', 'value="No"').replace('value="true"', 'value="YES"'),
      'spaces around values': keep.replace(/ (\w+)="([^"]*)"/g, " $1 = ' $2\t'"),
      'commas in vectors': keep.replace('10 0 -20', '(10, 0, -20)').replace('0 -1 0', '0,-1,0'),
      'dashes in a comment, and a blank first line': `\n${keep.replace('<templates>', '<!-- ---- <actor> --- --><templates>')}`,
      'a value between tags': keep.replace(' value="400"/>', '> 400 </attr>'),
      'two top-level elements': keep.replace('<layout>', '').replace('</templates>', '</templates><layout>'),
      'a rule of dashes': keep.replace('<templates>', '<!------ Gates -------><templates><!-- a --->'),
      'a DOCTYPE with declarations': keep.replace('<layout>', '<!DOCTYPE layout [<!ENTITY a "b"> <!ELEMENT c ANY>]>$&'),
      'UTF-8 that is declared as UTF-16': Buffer.from(keep.replace('UTF-8', 'utf-16')),
      'a mark that overrules the declaration': Buffer.from(`\uFEFF${keep.replace('UTF-8', 'windows-1252')}`),
      'a DOCTYPE': keep.replace('<layout>', '<!DOCTYPE layout SYSTEM "layout.dtd"><layout>'),
      'a byte order mark and CRLF': Buffer.from(`\uFEFF${keep.replaceAll('\n', '\r\n')}`),
      'UTF-16': utf16(`\uFEFF${keep}`),
      'UTF-16, big-endian': utf16(`\uFEFF${json}`).swap16(),
      'declared UTF-16 with no mark': utf16(keep),
      'declared Latin-1': Buffer.from(keep.replace('UTF-8', 'ISO-8859-1'), 'latin1'),
      'JSON with comments and trailing commas': `// Gates\n${json.replace(/\n *[}\]]/g, ', /* end */$&')}`,
      'JSON with keys in upper case': json.replace(JSON_KEYS, (key) => key.toUpperCase()),
      'JSON with numbers as text': json.replace('0.25', '" 0.25 "').replace('"Barred": true', '"barred": "yes"'),
    }),
  )('%s', ([, content]) => {
    expect(meaningOf(read({ keep: content }))).toEqual(meaningOf(read({ keep })))
  })

  test('one run lists every problem, with its line and column', () => {
    const templates = `<templates>
<template name="A" extends="B"/>
<template name="B" extends="A"/>
<template name="Gate">${component('Hinge', 'name="Speed" type="float" max="2"', 'name="Barred" type="bool"')}</template>
</templates>`
    const layout = `<layout>\r
<actor id="a" template="Gait"/>\r
<actor id="a" template="Gate"><component name="Hinge">
  <attr name="Speed" value="3"/>
  <attr name="Barred" value="maybe"/>
  <attr name="Sped" value="1"/>
</component><component name="Hing"/></actor></layout>`
    const files = {
      'a.xml': templates,
      'b.xml': layout,
      'c.xml': '<layout>\n<!-- 🏰 --><actor id=a/>',
      'd.json': '{\n "actors": [}',
    }
    expect(() => read(files)).toThrow(
      [
        'c.xml:2:19: error: This isn\'t well-formed XML. The key "id" needs a value in quotes.',
        'd.json:2:13: error: This isn\'t valid JSON at "}". A value is missing.',
        'a.xml:3:29: error: Inheritance cycle: "A" → "B" → "A".',
        'b.xml:2:25: error: Unknown template "Gait". Did you mean "Gate"?',
        'b.xml:3:12: error: Duplicate id "a". The first is at b.xml:2:1.',
        'b.xml:4:29: error: Hinge.Speed is out of range: it must be at most 2, but is 3.',
        'b.xml:5:30: error: Hinge.Barred must be true, false, yes, no, 1 or 0, but is "maybe".',
        'b.xml:6:3: warning: Unknown attribute Hinge.Sped, kept as it is. Did you mean "Speed"?',
        'b.xml:7:13: warning: Unknown component "Hing", kept as it is. Did you mean "Hinge"?',
      ].join('\n'),
    )
  })

  test.for([
    '<templates><template name="Base"></templates>',
    '<template name="Base"/>',
    '{ "templates": { "Base": { } }',
    '{ "guides": { "orc": { "feilds": {} } }, "description": "Base" }',
    Buffer.from('<templates><!-- é --><template name="Base"/></templates>', 'latin1'),
    '',
  ])('a file that is unreadable is listed without the problems that follow from it: %s', (broken) => {
    const heir = `<layout><template name="Orc" extends="Base">${component('C', 'name="A" guide="orc.size"')}</template>
      <actor id="a" template="Base"><actor id="arm" remove="true"/></actor></layout>`
    expect(() => read({ 'a.xml': heir, z: broken })).toThrow(/^z:\d+:\d+: error: .*$/)
  })

  test('layouts whose names clash give a warning, and each still opens', () => {
    const files = { 'keep.xml': '<layout/>', 'Keep.xml': '<layout/>', 'act2/keep.json': '{ "actors": [] }' }
    const { library, warnings } = read({ ...files, 'keep.jsonc': '{ "templates": {} }', 'yard.xml': '<layout/>' })
    expect(library.layouts).toHaveLength(4)
    expect(warnings.map(({ at, cause }) => `${at.file} ${cause}`)).toEqual([
      'Keep.xml The layout\'s name "Keep" clashes with that of keep.xml. Rename one.',
      'act2/keep.json The layout\'s name "keep" clashes with that of keep.xml. Rename one.',
    ])
  })

  test.for([
    [withAttribute('type="float" value="1,5"'), 'ambiguous'],
    [withAttribute('type="int" value="1.000"'), 'ambiguous'],
    [withAttribute('type="vec2" value="1,5 2,5"'), 'ambiguous'],
    [withAttribute('type="enum" options="ab AB" value="Ab"'), 'ambiguous'],
    [withAttribute('type="int" value="2.5"'), 'whole number'],
    ...['', '0x10', '1e999', 'NaN', '3 m'].map((value) => [
      withAttribute(`type="float" value="${value}"`),
      'finite number',
    ]),
    [withAttribute('type="vec3" value="1 2"'), '3 numbers'],
    [withAttribute('type="vec2" value="1 -2" min="0"'), 'out of range'],
    [withAttribute('type="color" value="#12345"'), 'colour'],
    [withAttribute('type="flaot"'), 'Did you mean "float"'],
    [withAttribute('type="int" min="0.2" max="0.8"'), 'empty range'],
    [withAttribute('value="1" VALUE="2"'), 'appears twice'],
    [withAttribute('value="1"/><attr name="a"'), 'Duplicate attribute'],
    [withAttribute('value="<!-- -->"'), 'well-formed'],
    [
      keep.replace('<component name="Creak" remove="true"/>', component('Hinge', 'name="Speed" min="1"')),
      'out of range',
    ],
    [keep.replace('<template name="Torch">', '$&<actor id="g" template="CastleGate"/>'), 'contain itself'],
    [keep.replace('</layout>', '<actor id="north/torch"/>$&'), 'Duplicate id'],
    [keep.replace('scale="0.5"', 'scale="0"'), 'above 0'],
    ['<layout><actor template="A"/></layout>', 'id of this actor is missing'],
    ['<layout><attr name="A"/></layout>', "can't be inside"],
    ['<!DOCTYPE layout [<!ENTITY e "text">]><layout><actor id="&e;"/></layout>', 'never expanded'],
    ['{ "actors": {} }', 'must be a list'],
    ['{ "templates": { "A": {}, "A": {} } }', 'Duplicate template'],
    ['{ "guides": { "g": { "feilds": {} } } }', 'Did you mean "fields"'],
    [Buffer.from('{ "actors": [] }', 'utf16le'), "1:2: error: This isn't UTF-8"],
    [Buffer.from('<?xml version="1.0" encoding="iso-2022-kr"?><layout/>'), 'Save it as UTF-8'],
    ...Object.entries({
      '<actor id="a">\n</layout>': "2:3: error: This isn't well-formed XML. <actor> on line 1 is not closed",
      '<actor id="a"></actor <actor id="b"/></layout>': 'lacks its >',
      '<actor id="a"\n<actor id="b"/></layout>': '2:1: .* is not a name',
      '<actor id="a/>\n<actor id="b"/></layout>': '2:1: .* Close the quotes',
      '<actor id="a" remove/></layout>': 'needs a value',
      '<actor id="R&D"/></layout>': '1:21: error: An & starts',
      '<!-- <actor id="a"/></layout>': 'comment is not closed',
      '<!- <actor id="a"/> -></layout>': 'A comment starts',
      '</layout> actor id="a"/>': 'outside any element',
      '</layout></layout>': 'No <layout> is open',
      '</layout><layo': 'ends too soon',
    }).map(([rest, cause]) => [`<layout>${rest}`, new RegExp(cause)]),
    ['null', 'must be an object'],
    [' ', 'empty'],
    [Buffer.from('<layout>\n<actor id="é"/></layout>', 'latin1'), "2:12: error: This isn't UTF-8"],
  ])('refusal %#', ([content, cause]) => {
    const errors = problemsOf(content).filter((line) => /^f:\d+:\d+: error: /.test(line))
    expect(errors).toHaveLength(1)
    expect(errors[0]).toMatch(cause)
  })

  test("a misspelt child's id gives a warning", () => {
    expect(problemsOf(keep.replace('<actor id="torch">', '<actor id="Torch">'))).toEqual([
      expect.stringMatching('mean "torch"'),
    ])
  })

  test('two mistakes at one place are both listed', () => {
    expect(problemsOf('<templates><template name="A" mixins="B C"/></templates>')).toHaveLength(2)
  })

  test('names such as __proto__ are plain data', () => {
    for (const name of ['__proto__', 'constructor', 'toString']) {
      const xml = `<layout ${name}="1"><${name}/><template name="${name}" tags="${name}">${component(name, `name="${name}" type="int" value="1"`)}</template>
        <actor id="${name}" template="${name}"/></layout>`
      expect(JSON.stringify(actorsOf(xml))).toBe(`{"${name}":{"${name}":{"${name}":1}}}`)
      expect(problemsOf(`{ "${name}": 1, "actors": [{ "id": "a", "template": "${name}" }] }`).at(-1)).toMatch(
        'Unknown template',
      )
    }
  })

  test('a damaged file gives problems, and never an exception', () => {
    const pieces = ['', '"', '<', '>', '/', '{', '[', ']', ',', 'null', '&', '🏰', '-', '1', '<!--', 'remove="1" ']
    const edit = fc.tuple(fc.nat(keep.length), fc.nat(12), fc.constantFrom(...pieces))
    fc.assert(
      fc.property(fc.constantFrom(keep, json), fc.array(edit, { maxLength: 2 }), (clean, edits) => {
        const text = edits.reduce(
          (all, [at, length, piece]) => all.slice(0, at) + piece + all.slice(at + length),
          clean,
        )
        const { document, problems } = parse(text)
        if (document) resolveDocuments([document], new Problems())
        else expect(problems.at(-1).at.start).toBeLessThanOrEqual(text.length)
      }),
      { numRuns: 500 },
    )
  })

  const children = (i) => range(10, (j) => `<actor id="${j}" template="T${i + 1}"/>`)
  test.for(
    Object.entries({
      '16000000 bytes': () => ' '.repeat(16_000_001),
      'Elements may lie 100 deep': () => '<layout>'.repeat(100_000),
      'Brackets may lie 100 deep': () => '['.repeat(100_000),
      '500000 elements': () => '<a/>'.repeat(500_001),
      '500000 objects': () => `[${'{},'.repeat(500_000)}]`,
      '3000000 values': () => `[${'0,'.repeat(3_000_001)}]`,
      'Children may lie 16 deep': () => `<layout>${'<actor id="a">'.repeat(20)}${'</actor>'.repeat(20)}</layout>`,
      '256 inherited': () =>
        `<templates>${range(20_000, (i) => `<template name="T${i}" extends="T${i + 1}"/>`)}<template name="T20000"/></templates>`,
      '256 attributes': () => withAttribute(range(300, (i) => `/><attr name="a${i}"`)),
      '250000 actors': () =>
        `<templates>${range(12, (i) => `<template name="T${i}">${children(i)}</template>`)}<template name="T12"/></templates>`,
      'Only 200 errors': () => `<layout>${range(1000, (i) => `<actor id="${i}" template="T${i}"/>`)}</layout>`,
    }),
  )('the limit: %s', ([cause, make]) => {
    expect(problemsOf(make()).at(-1)).toMatch(cause)
  })
})
