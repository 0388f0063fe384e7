import { expect, test } from 'vitest'
import { fixture, meaningOf, parse } from './support.js'

test('the XML and the JSON fixture are the same document', () => {
  const [xml, json] = ['keep.xml', 'keep.json'].map((name) => parse(fixture(name)))
  expect([xml.problems, json.problems]).toEqual([[], []])
  expect(xml.document.actors.map(({ id }) => id)).toEqual(['north', 'postern'])
  expect(meaningOf(json.document)).toEqual(meaningOf(xml.document))
})

test('offsets point at the text, past emoji and whatever the line endings', () => {
  const text = `<!-- 🏰 -->\r\n<Layout>\r\n\r<ACTOR tags='id="🏰>"' Id = "a">\n<component name="C"/></actor>\r\n</LAYOUT>`
  const { document, problems } = parse(`\uFEFF${text}`)
  const slice = ({ start, end }) => text.slice(start, end)
  const [actor] = document.actors
  expect(problems).toEqual([])
  expect(actor.at).toMatchObject({ line: 4, column: 1 })
  expect(slice(actor.at)).toMatch(/^<ACTOR.*<\/actor>$/s)
  expect(slice(actor.places.get('id'))).toBe('a')
  expect(slice(actor.syntax.content)).toBe('\n<component name="C"/>')
  expect(actor.components[0].syntax.content).toBe(null)
  expect(document.syntax[0].at.end).toBe(text.length)
})
