import { checkNewLayout, openProject } from '@farfield/actors/edit'
import { readLibrary, writeDocument } from '@farfield/actors/files'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ENCODINGS, typedFiles } from './edit-files.js'
import { parse } from './support.js'

const at = (id, layout = 'keep') => ({ layout, id })
const rootOf = (id) => id.split('/')[0]

/** What a fresh reading of the files says, as one flat map for each actor. */
function stateOf(files) {
  const { actors } = readLibrary(files).library.layouts[0]
  const flatten = ({ position, rotation, scale, tags, components }) => ({
    position,
    rotation,
    scale,
    tags: tags.toSorted(),
    values: new Map(
      components.flatMap((one) => one.attributes.map(({ name, value }) => [`${one.name}.${name}`, value])),
    ),
  })
  return new Map(actors.map((actor) => [actor.id, flatten(actor)]))
}

const TEXTS = ['Café', 'a "b" \'c\' <d> & $& \\', 'two\r\nlines\tand 😀', '', '--> // */']
const VALUES = {
  float: (n) => (n % 9) / 4,
  int: (n) => 399 + (n % 3),
  bool: (n) => n % 2 === 0,
  string: (n) => TEXTS[n % TEXTS.length],
  enum: (n) => ['plain', 'runes'][n % 2],
  vec3: (n) => [0, (n % 3) - 1, 0],
  color: (n) => ['#ff8800', '#0000ff', '#123456'][n % 3],
  ref: (n, ids) => [null, ...ids][n % (ids.length + 1)],
}

/** Each makes an edit, and changes the state as the edit should. `n` picks the details. */
const ACTIONS = {
  set({ edit, state, actor, component, attribute, key, n }) {
    const value = VALUES[attribute.type](n, [...state.keys()])
    edit.set(at(actor.id), component.name, attribute.name, value)
    state.get(actor.id).values.set(key, value)
  },
  revert({ edit, state, actor, component, attribute, key }) {
    edit.revert(at(actor.id), component.name, attribute.name)
    if (attribute.inherited) state.get(actor.id).values.set(key, attribute.inherited.value)
    else if (attribute.origin === 'override') return key
    return undefined
  },
  place({ edit, state, actor, n }) {
    const placement = { position: [n % 2, 1, 0], rotation: [90 * (n % 3), n % 5 === 4 ? 10 : 0, 0], scale: 1 + (n % 2) }
    edit.place(at(actor.id), placement)
    Object.assign(state.get(actor.id), placement)
  },
  tag({ edit, state, actor, n }) {
    const tags = ['new', 'secret', 'wooden'].filter((_, bit) => n & (1 << bit))
    edit.tag(at(actor.id), tags)
    state.get(actor.id).tags = tags
  },
  removeComponent({ edit, state, actor, component }) {
    edit.removeComponent(at(actor.id), component.name)
    for (const { name } of component.attributes) state.get(actor.id).values.delete(`${component.name}.${name}`)
  },
  addComponent({ edit, state, actor }) {
    const { values } = state.get(actor.id)
    edit.addComponent(at(actor.id), 'health')
    if (!actor.components.some(({ name }) => name === 'Health')) values.set('Health.Points', 400)
  },
  add({ edit, state, newId, n }) {
    edit.add(at(newId), 'Torch', { position: [n, 1, 0] })
    const values = new Map(Object.entries({ 'Light.Color': '#ff8800', 'Light.Aim': [0, -1, 0] }))
    state.set(newId, { position: [n, 1, 0], rotation: [0, 0, 0], scale: 1, tags: [], values })
  },
  duplicate({ edit, state, actor, newId }) {
    const of = rootOf(actor.id)
    edit.duplicate('keep', [{ of, id: newId }])
    for (const [id, copy] of renamed(state, of, newId)) if (rootOf(id) === newId) state.set(id, copy)
  },
  rename({ edit, state, actor, newId }) {
    edit.rename(at(rootOf(actor.id)), newId)
    const next = renamed(state, rootOf(actor.id), newId)
    state.clear()
    for (const entry of next) state.set(...entry)
  },
}

function renamed(state, from, to) {
  const follow = (id) => (id !== null && rootOf(id) === from ? to + id.slice(from.length) : id)
  return [...structuredClone(state)].map(([id, actor]) => {
    if (actor.values.has('Hinge.Lever')) actor.values.set('Hinge.Lever', follow(actor.values.get('Hinge.Lever')))
    return [follow(id), actor]
  })
}

function pick({ library }, a, b) {
  const { actors } = library.layouts[0]
  const actor = actors[a % actors.length]
  const pairs = actor.components.flatMap((component) =>
    component.attributes.map((attribute) => ({ component, attribute })),
  )
  const pair = pairs[b % pairs.length]
  return pair && { actor, ...pair, key: `${pair.component.name}.${pair.attribute.name}` }
}

const dice = fc.tuple(fc.nat(99), fc.nat(99), fc.nat(99))
const steps = (names) => fc.array(fc.tuple(fc.constantFrom(...names), dice), { minLength: 1, maxLength: 8 })
const textsOf = (files, encoding) => files.map(({ content }) => ENCODINGS[encoding].decode(content))
const notesOf = (texts) => new Set(texts.join().match(/note\d+x/g))

test('each edit changes what it names and nothing else, and keeps the way the files are typed', () => {
  fc.assert(
    fc.property(typedFiles, steps([...Object.keys(ACTIONS), 'set', 'set', 'set']), (typed, script) => {
      let project = openProject(typed.files)
      const state = stateOf(typed.files)
      for (const [i, [name, [a, b, n]]] of script.entries()) {
        const picked = pick(project, a, b)
        if (!picked) continue
        const before = notesOf(textsOf(project.files, typed.encoding))
        let unsure
        project = project.edit((edit) => {
          unsure = ACTIONS[name]({ edit, state, n, newId: `${'amz'[n % 3]}${i}`, ...picked })
        })
        const texts = textsOf(project.files, typed.encoding)
        const actual = stateOf(project.files)
        // An entry that inherits nothing stays, with no value, if someone wrote a note in it.
        if (unsure) {
          const { values } = actual.get(picked.actor.id)
          state.get(picked.actor.id).values[values.has(unsure) ? 'set' : 'delete'](unsure, values.get(unsure))
        }
        expect(actual, texts.join()).toEqual(state)
        if (name !== 'removeComponent') expect(notesOf(texts), texts.join()).toEqual(before)
        for (const text of texts) {
          expect(new Set(text.match(/\r\n?|\n/g))).toEqual(new Set([typed.lineEnd]))
          expect(text.match(/^\uFEFF*/)[0]).toBe(typed.mark)
        }
      }
    }),
    { numRuns: 250 },
  )
})

test('the order of edits makes no difference to the text, and undoing them by hand restores it', () => {
  const changes = [
    [(edit) => edit.set(at('postern'), 'Hinge', 'Speed', 1), (edit) => edit.set(at('postern'), 'Hinge', 'Speed', 0.25)],
    [
      (edit) => edit.set(at('postern'), 'Hinge', 'Barred', true),
      (edit) => edit.revert(at('postern'), 'Hinge', 'Barred'),
    ],
    [(edit) => edit.set(at('north'), 'Hinge', 'Speed', 2), (edit) => edit.revert(at('north'), 'Hinge', 'Speed')],
    [(edit) => edit.removeComponent(at('postern'), 'Sign'), (edit) => edit.addComponent(at('postern'), 'Sign')],
    [
      (edit) => edit.set(at('postern/torch'), 'Light', 'Color', '#000000'),
      (edit) => edit.revert(at('postern/torch'), 'Light', 'Color'),
    ],
    [(edit) => edit.place(at('postern'), { scale: 3 }), (edit) => edit.place(at('postern'), { scale: 1 })],
    [(edit) => edit.tag(at('postern'), []), (edit) => edit.tag(at('postern'), ['wooden'])],
    ...['orc9', 'orc10', 'zed', '0'].map((id) => [(edit) => edit.add(at(id), 'Gate'), (edit) => edit.remove(at(id))]),
  ]
  const order = fc.shuffledSubarray(changes, { minLength: changes.length })
  const tidy = ({ files }, encoding) =>
    textsOf(files, encoding).map((text) => text.replace(/\s+/g, '').replace(/><\/actor>/gi, '/>'))
  fc.assert(
    fc.property(typedFiles, order, order, ({ files, encoding }, first, second) => {
      const start = openProject(files)
      const oneByOne = first.reduce((project, [change]) => project.edit(change), start)
      const atOnce = start.edit((edit) => {
        for (const [change] of second) change(edit)
      })
      expect(textsOf(oneByOne.files, encoding)).toEqual(textsOf(atOnce.files, encoding))
      const undone = second.reduce((project, [, undo]) => project.edit(undo), oneByOne)
      expect(tidy(undone, encoding)).toEqual(tidy(start, encoding))
    }),
    { numRuns: 60 },
  )
})

test('a pushed value reaches the actors that inherit it, and no others', () => {
  fc.assert(
    fc.property(typedFiles, dice, ({ files }, [a, b, n]) => {
      const start = openProject(files)
      const { actor, component, attribute, key } = pick(start, a, b)
      fc.pre(attribute.type !== 'ref')
      const value = VALUES[attribute.type](n)
      const set = start.edit((edit) => edit.set(at(actor.id), component.name, attribute.name, value))
      fc.pre(pick(set, a, b).attribute.origin === 'override')
      const pushed = set.edit((edit) => edit.push(at(actor.id), component.name, attribute.name))
      const { actors } = set.library.layouts[0]
      const templateOf = (id) => actors.find((one) => one.id === rootOf(id)).template
      const heirs = { Gate: ['Gate', 'CastleGate'], CastleGate: ['CastleGate'], Torch: ['Torch'] }[templateOf(actor.id)]
      const expected = stateOf(set.files)
      for (const { id, template, components } of actors) {
        const own = components
          .find(({ name }) => name === component.name)
          ?.attributes.find(({ name }) => name === attribute.name)
        const isHeir = actor.parent ? id.includes('/') && heirs.includes(templateOf(id)) : heirs.includes(template)
        if (isHeir && own.origin !== 'override') expected.get(id).values.set(key, value)
      }
      expect(stateOf(pushed.files)).toEqual(expected)
      expect(pick(pushed, a, b).attribute.origin).toBe('template')
    }),
  )
})

const TEMPLATES = `<templates>
  <template name="Gate" tags="wooden">
    <component name="Hinge">
      <attr name="Speed" type="float" value="0.25" min="0" max="2"/>
      <attr name="Barred" type="bool" value="0"/>
      <attr name="Next" type="ref"/>
      <attr name="Text" type="string"/>
    </component>
  </template>
</templates>`
const open = (content) =>
  openProject([
    { file: 'keep', content },
    { file: 'templates', content: TEMPLATES },
  ])
const placeAndBar = (project) =>
  project
    .edit((edit) => edit.add(at('gate2'), 'Gate', { position: [1, 0, 2.5], rotation: [90, 0, 0], scale: 1 }))
    .edit((edit) => edit.set(at('gate2'), 'Hinge', 'Barred', true))

test.for([
  [
    '<layout>\n\t<actor id="gate1" template="Gate"/> <!-- west -->\n\t<actor id="gate10"/>\n</layout>\n',
    '<layout>\n\t<actor id="gate1" template="Gate"/> <!-- west -->\n\t<actor id="gate2" template="Gate" position="1 0 2.5" rotation="90">\n\t\t<component name="Hinge">\n\t\t\t<attr name="Barred" value="true"/>\n\t\t</component>\n\t</actor>\n\t<actor id="gate10"/>\n</layout>\n',
  ],
  [
    '{\n  "actors": []\n}\n',
    '{\n  "actors": [\n    { "id": "gate2", "template": "Gate", "position": [1, 0, 2.5], "rotation": 90, "components": { "Hinge": { "Barred": true } } }\n  ]\n}\n',
  ],
])('new text reads as if it were typed by hand', ([before, after]) => {
  const project = placeAndBar(open(before))
  expect(project.files[0].content).toBe(after)
  expect(project.edit((edit) => edit.remove(at('gate2'))).files[0].content).toBe(before)
})

test('copies refer to each other as their originals do', () => {
  const link = (id, next) =>
    `<actor id="${id}" template="Gate"><component name="Hinge"><attr name="Next" value="${next}"/></component></actor>`
  const { files } = open(`<layout>${link('a', 'b')}${link('b', 'c')}${link('c', 'a')}</layout>`).edit((edit) =>
    edit.duplicate('keep', [
      { of: 'a', id: 'a2' },
      { of: 'b', id: 'b2' },
    ]),
  )
  const links = [...stateOf(files)].map(([id, { values }]) => `${id}>${values.get('Hinge.Next')}`)
  expect(links).toEqual(['a>b', 'a2>b2', 'b>c', 'b2>c', 'c>a'])
})

const sweepTo = (target, tags = 'wooden') =>
  `<sweep tags="${tags}"><component name="Hinge"><attr name="Next" value="${target}"/><attr name="Text" value="a"/></component></sweep>`
const GATES = '<actor id="a" template="Gate"><actor id="bolt"/></actor><actor id="b" template="Gate"/>'

test.for([
  ['a', 'z', 'z'],
  ['/a/bolt', 'z', '/z/bolt'],
  ['a', 'bolt', '/bolt'],
])('a sweep that refers to %s follows a renaming to %s, in either format', ([target, id, expected]) => {
  const xml = (next, own) =>
    `<layout>${sweepTo(next)}${sweepTo(next, 'unused')}${GATES.replace('"a"', `"${own}"`)}</layout>`
  const json = (next, own) => writeDocument(parse(xml(next, own)).document, 'json')
  for (const textWith of [xml, json]) {
    const { files } = open(textWith(target, 'a')).edit((edit) => edit.rename(at('a'), id))
    expect(files[0].content).toBe(textWith(expected, id))
  }
})

test('a sweep for every layout follows a renaming, unless another layout needs it as it is', () => {
  const renamed = (others) =>
    openProject([
      { file: 'keep', content: `<layout>${GATES}</layout>` },
      { file: 'templates', content: TEMPLATES.replace('</templates>', `${sweepTo('a')}$&`) },
      { file: 'yard', content: `<layout>${others}</layout>` },
    ]).edit((edit) => edit.rename(at('a'), 'z'))
  const links = ({ library }) =>
    library.layouts.map(({ actors }) => actors.at(-1).components[0].attributes[2]).map((one) => [one.value, one.origin])
  expect(links(renamed('<actor id="b" template="Gate"/>')).join(' ')).toBe('z,sweep ,sweep')
  expect(links(renamed(GATES)).join(' ')).toBe('z,override a,sweep')
})

test("a push never replaces a template's style guide", () => {
  const project = openProject([
    { file: 'keep', content: '<layout><actor id="a" template="Heir"/></layout>' },
    {
      file: 'templates',
      content: TEMPLATES.replace('value="0.25"', 'guide="g.speed"').replace(
        '<template ',
        '<template name="Heir" extends="Gate"/>$&',
      ),
    },
    { file: 'guides', content: '{ "guides": { "g": { "fields": { "speed": { "between": [0, 1] } } } } }' },
  ]).edit((edit) => edit.set(at('a'), 'Hinge', 'Speed', 2))
  expect(() => project.edit((edit) => edit.push(at('a'), 'Hinge', 'Speed'))).toThrow(
    'Heir draws Hinge.Speed from the style guide "g.speed"',
  )
})

test('an edit that would break a file is refused while another file is malformed', () => {
  const project = openProject([
    { file: 'keep', content: `<layout>${GATES}</layout>` },
    { file: 'templates', content: TEMPLATES.slice(0, -1) },
  ])
  expect(project.problems.map(({ at }) => at.file)).toEqual(['templates'])
  expect(() => project.edit((edit) => edit.place(at('a'), { scale: 0 }))).toThrow('must be above 0')
})

test("a new layout can't take another's name", () => {
  const others = ['keep.xml', 'act2/outpost.json']
  for (const file of ['Keep.xml', 'keep.json', 'outpost.xml'])
    expect(() => checkNewLayout(file, others)).toThrow('name already')
  expect(() => checkNewLayout('keep2.xml', others)).not.toThrow()
})

test.for([
  ['windows-1252', '\x92\x80%41', '’€%41'],
  ['ISO-8859-1', '\xe9', 'é'],
  ['ISO-8859-15', '\xa4', '€'],
  ['windows-1251', '\xc6', 'Ж'],
  ['Shift_JIS', '\x8f\xe9', '城'],
])('a file that is declared as %s is read as that, and stays so', ([encoding, bytes, text]) => {
  const fileWith = (value) =>
    `<?xml version="1.0" encoding="${encoding}"?>\r\n<layout><!-- ${bytes} --><actor id="a" template="Gate"><component name="Hinge"><attr name="Text" value="${value}"/></component></actor></layout>`
  const project = open(Buffer.from(fileWith(bytes), 'latin1'))
  expect(stateOf(project.files).get('a').values.get('Hinge.Text')).toBe(text)
  const { files } = project.edit((edit) => edit.set(at('a'), 'Hinge', 'Text', `${text}😀`))
  expect(Buffer.from(files[0].content).toString('latin1')).toBe(fileWith(`${bytes}&#128512;`))
})

test.for([
  [(edit) => edit.set(at('a'), 'Hinge', 'Speed', 3), 'must be from 0 to 2'],
  [(edit) => edit.set(at('a'), 'Hinge', 'Sped', 1), 'Did you mean "Speed"?'],
  [(edit) => edit.set(at('a'), 'Hinge', 'Text', '\u0001'), "XML can't hold"],
  [(edit) => edit.set(at('a'), 'Hinge', 'Next', 'nobody'), 'and not "nobody"'],
  [(edit) => edit.place(at('a'), { scale: 0 }), 'must be above 0'],
  [(edit) => edit.place(at('a'), { position: [0, Number.NaN, 0] }), 'must be finite'],
  [(edit) => edit.add(at('a'), 'Gate'), 'is taken'],
  [(edit) => edit.add(at('b', 'templates'), 'Gate'), "isn't a layout"],
  [(edit) => edit.rename(at('a'), 'b/c'), "can't be an id"],
  [(edit) => edit.push(at('a'), 'Hinge', 'Speed'), 'because of the sweep at keep:1'],
])('%s is refused', ([change, message]) => {
  const hinge = (keys) => `<component name="Hinge"><attr name="Speed" ${keys}/></component>`
  const project = open(
    `<layout><sweep tags="wooden">${hinge('multiply="2"')}</sweep><actor id="a" template="Gate">${hinge('value="0.75"')}</actor></layout>`,
  )
  expect(() => project.edit(change)).toThrow(message)
})

test('thousands of actors on one line are copied and changed at once', { timeout: 20_000 }, () => {
  const ids = Array.from({ length: 10_000 }, (_, i) => `g${i}`)
  const { library } = open(JSON.stringify({ actors: ids.map((id) => ({ id, template: 'Gate' })) })).edit((edit) => {
    for (const id of ids) edit.set(at(id), 'Hinge', 'Speed', 1)
    edit.duplicate(
      'keep',
      ids.map((of) => ({ of, id: `${of}b` })),
    )
  })
  const speeds = library.layouts[0].actors.map(({ id, components }) => `${id} ${components[0].attributes[0].value}`)
  expect(speeds).toEqual(ids.flatMap((id) => [`${id} 1`, `${id}b 0.25`]))
})

test('text with no type is pushed and copied as it was typed', () => {
  const safe =
    '<actor id="a" template="Gate"><component name="Lock"><attr name="Code" value="007"/></component></actor>'
  const pushed = open(`<layout>${safe}<actor id="b"/></layout>`).edit((edit) => edit.push(at('a'), 'Lock', 'Code'))
  const { files } = pushed.edit((edit) => edit.addComponent(at('b'), 'Lock'))
  for (const { content } of files) expect(content).toContain('value="007"')
})

test('of two actors with one id, as after a merge, an edit changes the one that it names', () => {
  const entries = [1, 2].map((x) => `<actor id="a" template="Gate" position="${x} 0 0"/>`)
  const project = open(`<layout>${entries.join('')}</layout>`)
  for (const { id, position } of project.library.layouts[0].actors) {
    const { files } = project.edit((edit) => edit.rename(at(id), 'b'))
    expect(stateOf(files).get('b').position).toEqual(position)
    expect(project.edit((edit) => edit.remove(at(id))).files[0].content).toBe(
      `<layout>${entries[2 - position[0]]}</layout>`,
    )
  }
})
