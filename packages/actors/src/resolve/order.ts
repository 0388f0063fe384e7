import { type Body, placeOfKey, type TemplateEntry } from '../files/document'
import { type FileSpan, type Problems, quote } from '../problems'

interface Need {
  readonly name: string
  readonly at: FileSpan
  readonly isChild?: boolean
}

const needsOfChildren = ({ children }: Body): Need[] =>
  children.flatMap((child) => [
    ...(child.template ? [{ name: child.template, at: placeOfKey(child, 'template'), isChild: true }] : []),
    ...needsOfChildren(child),
  ])

export const parentsOf = (template: TemplateEntry): Need[] => [
  ...(template.extends ? [{ name: template.extends, at: placeOfKey(template, 'extends') }] : []),
  ...template.mixins.map((name) => ({ name, at: placeOfKey(template, 'mixins') })),
]

/** Each template after those that it needs, with cycles reported and cut. No recursion, so any chain is safe. */
export function inOrder(templates: ReadonlyMap<string, TemplateEntry>, problems: Problems): TemplateEntry[] {
  const ordered: TemplateEntry[] = []
  const path: { template: TemplateEntry; needs: Need[]; isChild: boolean }[] = []
  /** Each template's place on the path, or −1 once it is ordered. */
  const depths = new Map<string, number>()
  const enter = (template: TemplateEntry, isChild = false): void => {
    depths.set(template.name, path.length)
    path.push({ template, needs: [...parentsOf(template), ...needsOfChildren(template)].reverse(), isChild })
  }
  const describeCycle = (from: number, { name, isChild }: Need): string => {
    const names = path.slice(from, from + 12).map(({ template }) => quote(template.name))
    const cycle = [...names, ...(path.length - from > 12 ? ['…'] : []), quote(name)].join(' → ')
    const isNested = isChild || path.slice(from + 1).some((step) => step.isChild)
    return isNested ? `A cycle makes a template contain itself: ${cycle}.` : `Inheritance cycle: ${cycle}.`
  }
  for (const first of templates.values()) {
    if (!depths.has(first.name)) enter(first)
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const need = top.needs.pop()
      if (!need) {
        depths.set(top.template.name, -1)
        ordered.push(top.template)
        path.pop()
        continue
      }
      const template = templates.get(need.name)
      const depth = depths.get(need.name)
      if (template && depth === undefined) enter(template, need.isChild)
      else if (depth !== undefined && depth >= 0) problems.error(need.at, () => describeCycle(depth, need), need.name)
    }
  }
  return ordered
}
