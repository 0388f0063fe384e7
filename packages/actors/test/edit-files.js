// One small game, typed in many ways, for the tests of editing.
import fc from 'fast-check'

const node = (kind, keys, ...members) => ({ kind, keys, members })
const component = (name, attributes) =>
  node(
    'component',
    { name },
    ...Object.entries(attributes).map(([key, rest]) =>
      node('attr', { name: key, ...(rest?.constructor === Object ? rest : { value: rest }) }),
    ),
  )

const TEMPLATES = [
  node(
    'template',
    { name: 'Torch', position: [0, 1, 0] },
    component('Light', { Color: { type: 'color', value: '#ff8800' }, Aim: { type: 'vec3', value: [0, -1, 0] } }),
  ),
  node(
    'template',
    { name: 'Gate', tags: 'wooden' },
    component('Hinge', {
      Speed: { type: 'float', value: 0.25, min: 0, max: 2 },
      Barred: { type: 'bool', value: false },
      Lever: { type: 'ref', value: 'torch' },
    }),
    component('Sign', {
      Text: { type: 'string', value: 'Café' },
      Script: { type: 'enum', options: ['plain', 'runes'] },
    }),
    node('actor', { id: 'torch', template: 'Torch' }),
  ),
  node(
    'template',
    { name: 'CastleGate', extends: 'Gate' },
    component('Health', { Points: { type: 'int', value: 400 } }),
  ),
]

const ACTORS = [
  node(
    'actor',
    { id: 'north', template: 'CastleGate', position: [10, 0, -20], rotation: 90 },
    component('Hinge', { Barred: true, Lever: 'postern/torch' }),
    component('Health', { Points: 400 }),
    node('actor', { id: 'torch' }, component('Light', { Color: '#0000ff' })),
  ),
  node('actor', { id: 'postern', template: 'Gate' }),
  node('actor', { id: 'torch', template: 'Torch', scale: 2 }, component('Hinge', { Lever: 'north' })),
  node('actor', { id: '__proto__', template: 'Gate', tags: 'secret' }, component('Hinge', { Lever: '/torch' })),
]

/** `roll(n)` makes each choice of spelling. Every comment and unknown thing has a mark of its own, such as `note7x`. */
function typistOf(rolls, lineEnd, step) {
  let [at, notes] = [0, 0]
  const roll = (n) => rolls[at++ % rolls.length] % n
  const note = () => `note${notes++}x`
  const word = (text) => (roll(5) === 4 ? text.toUpperCase() : text)
  function list(items, depth, comment, space) {
    const isTall = roll(3) < 2 && items.length > 0
    const gap = (deep) => (roll(6) === 5 ? ` ${comment(isTall)}` : '') + (isTall ? lineEnd + step.repeat(deep) : space)
    return items.map((item) => gap(depth + 1) + item).join('') + gap(depth)
  }

  function xml({ kind, keys, members }, depth) {
    const quote = roll(4) === 3 ? "'" : '"'
    const isInside = kind === 'attr' && 'value' in keys && roll(8) === 7
    const pairs = Object.entries({ ...keys, ...(roll(9) === 8 && { description: note() }) })
      .filter(([key]) => !isInside || key !== 'value')
      .map(([key, value]) => ` ${word(key)}=${quote}${[value].flat().join(' ')}${quote}`)
    const items = members.map((member) => xml(member, depth + 1))
    if (roll(9) === 8) items.push(`<future of="${note()}"/>`)
    const inside = isInside ? [keys.value].flat().join(' ') : list(items, depth, () => `<!-- ${note()} -->`, '')
    const tag = `<${word(kind)}${pairs.join('')}`
    return inside === '' ? `${tag}/>` : `${tag}>${inside}</${word(kind)}>`
  }

  function brackets([open, close], items, depth) {
    const hasTrailing = roll(4) === 3
    const parted = items.map((item, i) => item + (hasTrailing || i < items.length - 1 ? [',', ',', ' ,'][roll(3)] : ''))
    return (
      open + list(parted, depth, (isTall) => (isTall && roll(2) ? `// ${note()}, }` : `/* ${note()}, */`), ' ') + close
    )
  }

  function json({ kind, keys: { name, ...keys }, members }, depth) {
    const held = (own, deep) =>
      members
        .filter((member) => member.kind === own)
        .map((member) => (own === 'actor' ? '' : `"${member.keys.name}": `) + json(member, deep))
    if (kind === 'component') return brackets('{}', held('attr', depth + 1), depth)
    if (kind === 'attr' && Object.keys(keys).join() === 'value' && roll(4) < 3) return JSON.stringify(keys.value)
    const pairs = Object.entries({ ...keys, ...(roll(9) === 8 && { future: [note()] }) }).map(
      ([key, value]) => `"${word(key)}": ${JSON.stringify(value)}`,
    )
    const holders = { template: 'templates', component: 'components', actor: kind === 'layout' ? 'actors' : 'children' }
    for (const [own, key] of Object.entries(holders)) {
      const items = held(own, depth + 2)
      if (items.length > 0) pairs.push(`"${word(key)}": ${brackets(own === 'actor' ? '[]' : '{}', items, depth + 1)}`)
    }
    return brackets('{}', pairs, depth)
  }
  return { xml, json }
}

const swapped = (bytes) => Buffer.from(bytes).swap16()
export const ENCODINGS = {
  text: { encode: (text) => text, decode: (text) => text },
  utf8: { encode: (text) => Buffer.from(text), decode: (bytes) => Buffer.from(bytes).toString() },
  utf16le: {
    encode: (text) => Buffer.from(text, 'utf16le'),
    decode: (bytes) => Buffer.from(bytes).toString('utf16le'),
  },
  utf16be: {
    encode: (text) => swapped(Buffer.from(text, 'utf16le')),
    decode: (bytes) => swapped(bytes).toString('utf16le'),
  },
}

export const typedFiles = fc
  .record({
    formats: fc.tuple(fc.constantFrom('xml', 'json'), fc.constantFrom('xml', 'json')),
    isOneFile: fc.boolean(),
    rolls: fc.array(fc.nat(359), { minLength: 1, maxLength: 60, size: 'max' }),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    step: fc.constantFrom('  ', '\t'),
    mark: fc.constantFrom('', '\uFEFF'),
    encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
  })
  .map(({ formats: [first, second], isOneFile, rolls, lineEnd, step, mark: chosen, encoding }) => {
    const mark = encoding.startsWith('utf16') ? '\uFEFF' : chosen
    const typist = typistOf(rolls, lineEnd, step)
    const file = (name, format, root) => ({
      file: name,
      content: ENCODINGS[encoding].encode(mark + typist[format](root, 0) + lineEnd),
    })
    const templates = node('templates', {}, ...TEMPLATES)
    const inside = first === 'xml' ? [templates] : TEMPLATES
    const files = isOneFile
      ? [file('keep', first, node('layout', {}, ...inside, ...ACTORS))]
      : [file('keep', first, node('layout', {}, ...ACTORS)), file('templates', second, templates)]
    return { files, lineEnd, mark, encoding }
  })
