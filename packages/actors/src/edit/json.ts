import { createScanner } from 'jsonc-parser'
import type { ActorDocument } from '../files/document'
import { type JsonNode, propertiesOf } from '../files/json'
import { byRank, type Draft, type DraftKind, rankOf, rankOfKey, type Written } from './draft'
import { type Addition, type Item, Typist } from './splices'

const REST_OF_LINE = /[ \t]*(?:\/\*(?:(?!\*\/).)*\*\/[ \t]*)*(?:\/\/.*)?(?=[\r\n])/y
/** An object with nothing, or nothing but an id. */
const BARE = /^\{\s*\}$/
const BARE_ACTOR = /^\{\s*"[^"]*"\s*:\s*"(?:[^"\\]|\\.)*"\s*,?\s*\}$/

/** The keys under which each kind lists its members. A component's are its own keys. */
const HOLDERS: Partial<Record<DraftKind, Readonly<Record<string, DraftKind>>>> = {
  root: { templates: 'template', sweeps: 'sweep', actors: 'actor' },
  sweep: { components: 'component' },
  template: { components: 'component', children: 'actor' },
  actor: { components: 'component', children: 'actor' },
}

const literalOf = (value: Written): string =>
  Array.isArray(value) ? `[${value.map((item) => JSON.stringify(item)).join(', ')}]` : JSON.stringify(value)
const objectOf = (pairs: readonly string[]): string => (pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`)

class JsonTypist extends Typist {
  private readonly scanner = createScanner(this.text, true)

  /** The value, without the key that names it. */
  print(draft: Draft): string | null {
    if (draft.isDropped) return null
    const node = draft.entry?.syntax as JsonNode | undefined
    const isRemoved = draft.kind === 'component' && draft.keys.get('remove')
    const text = isRemoved ? 'null' : node?.type === 'object' ? this.revise(draft, node) : this.compose(draft)
    return draft.isImplied && (draft.kind === 'actor' ? BARE_ACTOR : BARE).test(text) ? null : text
  }

  revise(draft: Draft, object: JsonNode): string {
    if (draft.kind === 'component') return this.reviseMembers(draft, object, 'attr')
    const holders = new Map(Object.entries(HOLDERS[draft.kind] ?? {}))
    const present = new Set<string>()
    const items = propertiesOf(object).map(({ key: typed, value: node }) => {
      const key = typed.trim().toLowerCase()
      const kind = holders.get(key)
      const value = draft.keys.get(key)
      present.add(key)
      const item = { node, rank: rankOfKey(key) }
      if (!kind)
        return { ...item, value: value !== undefined ? literalOf(value) : draft.keys.has(key) ? null : undefined }
      const text = node.children ? this.reviseMembers(draft, node, kind) : undefined
      const isEmptied = text?.length === 2 && node.end - node.start > 2 && draft.kind !== 'root'
      return { ...item, value: isEmptied ? null : text }
    })
    const missing = this.pairsOf(draft).filter(({ key }) => !present.has(key))
    return this.reviseList(
      object,
      items,
      missing.map(({ rank, text }) => ({ rank, print: () => text })),
      false,
    )
  }

  private reviseMembers(draft: Draft, list: JsonNode, kind: DraftKind): string {
    const members = new Map(draft.members.map((member) => [member.entry?.syntax, member]))
    const items = (list.children ?? []).map((node) => {
      const member = members.get(node)
      const changed = member?.entry && draft.changed.get(member.entry)
      return { node, rank: member && rankOf(member), value: changed && this.print(changed) }
    })
    const additions = this.newMembers(draft, kind).map(({ rank, text }) => ({ rank, print: () => text }))
    return this.reviseList(list, items, additions, draft.kind === 'root')
  }

  private reviseList(
    list: JsonNode,
    members: readonly { node: JsonNode; rank?: string; value?: string | null }[],
    additions: readonly Addition[],
    isTall: boolean,
  ): string {
    const { text, scanner } = this
    const items = members.map(({ node, rank, value }): Item => {
      const [{ start }, { end }] = [node.key ?? node, node]
      scanner.setPosition(end)
      scanner.scan()
      const comma = text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
      return { start, end, rank, comma, text: value && text.slice(start, node.start) + value }
    })
    const { start, end } = list
    const inside = this.rewrite({
      start: start + 1,
      end: end - 1,
      items,
      additions,
      separator: ',',
      space: ' ',
      isTall,
    })
    // Lists hug their brackets.
    const isHugging = list.type === 'array' && !/\s/.test(text[start + 1])
    return text[start] + (isHugging ? inside.replace(/^ /, '').replace(/(?<=\}) $/, '') : inside) + text[end - 1]
  }

  private compose(draft: Draft): string {
    if (draft.kind === 'component') return objectOf(this.newMembers(draft, 'attr').map(({ text }) => text))
    const written = draft.written()
    const isOnlyValue = draft.kind === 'attr' && written.length === 1 && written[0].key === 'value'
    return isOnlyValue ? literalOf(written[0].value) : objectOf(this.pairsOf(draft).map(({ text }) => text))
  }

  /** The properties that the draft would have if it were new. */
  private pairsOf(draft: Draft): { key: string; rank?: string; text: string }[] {
    const pairs = draft.written().map(({ key, value }) => [key, literalOf(value)])
    for (const [key, kind] of Object.entries(HOLDERS[draft.kind] ?? {})) {
      const texts = this.newMembers(draft, kind).map(({ text }) => text)
      if (texts.length > 0) pairs.push([key, kind === 'actor' ? `[${texts.join(', ')}]` : objectOf(texts)])
    }
    return pairs.map(([key, text]) => ({ key, rank: rankOfKey(key), text: `"${key}": ${text}` }))
  }

  private newMembers(draft: Draft, kind: DraftKind): { rank: string; text: string }[] {
    return draft.added
      .flatMap((one) => {
        const value = one.kind === kind ? this.print(one) : null
        if (value === null) return []
        return { rank: rankOf(one), text: kind === 'actor' ? value : `${JSON.stringify(one.name)}: ${value}` }
      })
      .sort(byRank)
  }
}

export function printJson({ source, syntax }: ActorDocument, root: Draft): string {
  const typist = new JsonTypist(source, REST_OF_LINE)
  const object = syntax as JsonNode
  return typist.splice({ start: 0, end: source.text.length }, [{ ...object, text: typist.revise(root, object) }])
}
