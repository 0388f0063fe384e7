// Lays components' entries over what they inherit, and warns of names that nothing declares.
import type { AttributeEntry, ComponentEntry } from '../files/document'
import type { ActorComponent, Attribute } from '../library'
import { indexOfName } from '../names'
import { type FileSpan, type Problems, quote, suggestion } from '../problems'
import { type Layer, layAttribute } from './attributes'
import { checkWidth, type Effort } from './effort'
import { kindKnownFor, type Vocabulary } from './vocabulary'

const plain = (name: string): string => (/^\w{1,60}$/.test(name) ? name : quote(name).slice(1, -1))

export class ComponentLayers {
  private readonly hints = new Map<string, string>()

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly effort: Effort,
    private readonly problems: Problems,
  ) {}

  /** Shares every component that it leaves alone. */
  lay(base: readonly ActorComponent[], entries: readonly ComponentEntry[], layer: Layer): readonly ActorComponent[] {
    if (entries.length === 0) return base
    const components = [...base]
    const seen = new Set<string>()
    for (const entry of entries) {
      const { name, at } = entry
      this.effort.spend(1 + components.length, at)
      if (seen.has(name.toLowerCase())) this.problems.error(at, `Duplicate component ${quote(name)}. Keep one.`)
      seen.add(name.toLowerCase())
      const index = indexOfName(components, name)
      if (index < 0 && !entry.isOpen) this.warnOfComponent(entry, base, layer)
      if (entry.isRemoved) {
        if (index >= 0) components.splice(index, 1)
        continue
      }
      const component = this.layComponent(components[index], entry, layer)
      if (index >= 0) components[index] = component
      else if (component.attributes.length > 0 || entry.attributes.length === 0) components.push(component)
      checkWidth(components.length, 'components', at)
    }
    return components
  }

  private layComponent(base: ActorComponent | undefined, entry: ComponentEntry, layer: Layer): ActorComponent {
    const known = this.vocabulary.get(entry.name.toLowerCase())
    const { name = known?.name ?? entry.name, origin = layer.origin, at = entry.at } = base ?? {}
    const isOpen = base?.isOpen ?? entry.isOpen
    const attributes = [...(base?.attributes ?? [])]
    const seen = new Set<string>()
    for (const one of entry.attributes) {
      this.effort.spend(1 + attributes.length, one.at)
      const key = isOpen ? one.name : one.name.toLowerCase()
      const label = `${plain(name)}.${plain(one.name)}`
      if (seen.has(key)) this.problems.error(one.at, `Duplicate attribute ${label}. Keep one.`)
      seen.add(key)
      const index = isOpen ? attributes.findIndex(({ name }) => name === key) : indexOfName(attributes, one.name)
      const inherited: Attribute | undefined = attributes[index]
      const elsewhere = inherited || isOpen ? undefined : known?.attributes.get(key)
      this.effort.spend(elsewhere?.options.size ?? 0, one.at)
      if (!inherited && !isOpen && this.isUnknown(one, entry, base, layer)) {
        const others = () => [...(base?.attributes ?? known?.attributes.values() ?? [])].map(({ name }) => name)
        this.problems.warn(one.at, () => `Unknown attribute ${label}, kept as it is.${suggestion(one.name, others())}`)
      }
      const attribute = layAttribute({
        entry: elsewhere ? { ...one, name: elsewhere.name } : one,
        label,
        layer,
        inherited,
        known: kindKnownFor(elsewhere),
        isOpen: isOpen ?? false,
        problems: this.problems,
      })
      if (attribute) attributes[inherited ? index : attributes.length] = attribute
      checkWidth(attributes.length, 'attributes', one.at)
    }
    return { name, attributes, origin, at, isOpen }
  }

  /** A template declares an attribute by giving its type, or by adding its component. */
  private isUnknown(
    one: AttributeEntry,
    entry: ComponentEntry,
    base: ActorComponent | undefined,
    layer: Layer,
  ): boolean {
    const component = this.vocabulary.get(entry.name.toLowerCase())
    const known = component?.attributes.get(one.name.toLowerCase())
    if (layer.origin !== 'template' || one.multiply !== undefined) return component !== undefined && !known
    return base !== undefined && one.type === undefined && !known?.types.size
  }

  private warnOfComponent(entry: ComponentEntry, base: readonly ActorComponent[], layer: Layer): void {
    const { name, at, attributes } = entry
    const isTyped = !entry.isRemoved && attributes.every(({ type }) => type !== undefined)
    const warn = (hint: string) => this.problems.warn(at, `Unknown component ${quote(name)}, kept as it is.${hint}`)
    const known = this.vocabulary.get(name.toLowerCase())
    if (!known) {
      const hint = this.hintFor(name, at)
      if (hint || (!isTyped && this.vocabulary.size > 0)) warn(hint)
    } else if (layer.origin === 'template' && !isTyped) {
      const isDeclared = attributes.some((one) => known.attributes.get(one.name.toLowerCase())?.types.size)
      const hint = isDeclared
        ? ''
        : suggestion(
            name,
            base.map((other) => other.name),
          )
      if (hint) warn(hint)
    }
  }

  private hintFor(name: string, at: FileSpan): string {
    if (!this.hints.has(name)) {
      this.effort.spend(this.vocabulary.size * 4, at)
      this.hints.set(
        name,
        suggestion(
          name,
          Array.from(this.vocabulary.values(), (known) => known.name),
        ),
      )
    }
    return this.hints.get(name) ?? ''
  }
}
