import type { ActorDocument } from '../files/document'
import { escapeXml } from '../files/write'
import type { XmlElement } from '../files/xml'
import { byRank, type Draft, rankOf, rankOfKey, type Written } from './draft'
import { type Splice, Typist } from './splices'

const REST_OF_LINE = /[ \t]*(?:<!--(?:(?!-->).)*-->[ \t]*)*(?=[\r\n])/y
/** An element with nothing but its name or id. */
const BARE = /^<\S+\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*')\s*(?:\/>|>\s*<\/[^<>]+>)$/

function escaped(key: string, value: Written, quote = '"'): string {
  const text = Array.isArray(value) ? value.join(key === 'options' ? ', ' : ' ') : String(value ?? '')
  return quote === '"' ? escapeXml(text) : escapeXml(text).replaceAll("'", '&apos;')
}

const pairOf = ({ key, value }: { key: string; value: Written }): string => ` ${key}="${escaped(key, value)}"`

class XmlTypist extends Typist {
  print(draft: Draft, indent: string): string | null {
    if (draft.isDropped) return null
    const element = draft.entry?.syntax as XmlElement | undefined
    const text = element ? this.revise(draft, element, draft.added) : this.compose(draft, indent)
    return draft.isImplied && BARE.test(text) ? null : text
  }

  revise(draft: Draft, element: XmlElement, added: readonly Draft[]): string {
    const { at, content } = element
    const members = new Map(draft.members.map((member) => [member.entry?.syntax, member]))
    const open = content?.start ?? at.end
    // An attribute's value may be the text between its tags.
    const isValueInside = draft.keys.has('value') && element.text.trim() !== '' && content !== null
    const inside = this.rewrite({
      start: open,
      end: content?.end ?? open,
      items: element.children.map((child) => {
        const member = members.get(child)
        const changed = member?.entry && draft.changed.get(member.entry)
        const text = child.name === 'templates' ? this.revise(draft, child, []) : changed && this.print(changed, '')
        return {
          ...child.at,
          text,
          rank: /^(templates|sweep)$/.test(child.name) ? '' : member && rankOf(member),
        }
      }),
      additions: added.map((one) => ({ rank: rankOf(one), print: (indent: string) => this.print(one, indent) })),
      separator: '',
      space: '',
      isTall: true,
    })
    const rest = isValueInside ? (inside.match(/<!--.*?-->/gs) ?? []).join('') : inside
    const startTag = this.splice({ start: at.start, end: open }, this.keySplices(draft, element))
    if (!content) {
      const name = this.text.slice(at.start + 1, at.start + 1 + element.name.length)
      return rest === '' ? startTag : `${startTag.slice(0, -2).trimEnd()}>${rest}</${name}>`
    }
    const isEmptied = rest === '' && content.start < content.end
    return isEmptied ? `${startTag.slice(0, -1)}/>` : startTag + rest + this.text.slice(content.end, at.end)
  }

  private compose(draft: Draft, indent: string): string {
    const name = draft.kind === 'actor' ? [] : [{ key: 'name', value: draft.name }]
    const tag = `<${draft.kind}${[...name, ...draft.written()].map(pairOf).join('')}`
    const lines = draft.added
      .map((one) => ({ rank: rankOf(one), text: this.print(one, indent + this.step) }))
      .sort(byRank)
      .flatMap(({ text }) => (text === null ? [] : this.lineEnd + indent + this.step + text))
    return lines.length === 0 ? `${tag}/>` : `${tag}>${lines.join('')}${this.lineEnd}${indent}</${draft.kind}>`
  }

  private keySplices(draft: Draft, { attributes, at, name }: XmlElement): Splice[] {
    const insertions = draft.written().flatMap((pair): Splice[] => {
      if (attributes.has(pair.key)) return []
      const earlier = [...attributes]
        .map(([key, attribute]) => ({ rank: rankOfKey(key), end: attribute.at.end + 1 }))
        .filter((other) => other.rank !== undefined && byRank(other, pair) < 0)
      const start = earlier.sort(byRank).at(-1)?.end ?? at.start + 1 + name.length
      return [{ start, end: start, text: pairOf(pair) }]
    })
    const changes = [...draft.keys].flatMap(([key, value]): Splice[] => {
      const old = attributes.get(key)
      if (!old) return []
      if (value !== undefined) return [{ ...old.at, text: escaped(key, value, this.text[old.at.end]) }]
      return [{ start: this.beforeSpaces(old.keyStart, ' \t\r\n'), end: old.at.end + 1, text: '' }]
    })
    return [...insertions, ...changes]
  }
}

export function printXml({ source, syntax }: ActorDocument, root: Draft): string {
  const typist = new XmlTypist(source, REST_OF_LINE)
  const elements = syntax as readonly XmlElement[]
  const layout = elements.findLast(({ name }) => name === 'layout')
  return typist.splice(
    { start: 0, end: source.text.length },
    elements.map((one) => ({ ...one.at, text: typist.revise(root, one, one === layout ? root.added : []) })),
  )
}
