type Child = Node | string | false | null | undefined

/** The only way that the tools make an element. A string becomes a text node, so no name is ever read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties)
  fill(element, ...children)
  return element
}

export function fill(element: Element, ...children: (Child | Child[])[]): void {
  element.replaceChildren()
  for (const child of children.flat()) if (child) element.append(child)
}

/** `name` is for tooltips and screen readers, where the text is only a sign. */
export const button = (text: string, onclick: (event: MouseEvent) => void, name?: string): HTMLButtonElement =>
  h('button', { type: 'button', onclick, ...(name && { title: name, ariaLabel: name }) }, text)

export const isTyping = ({ target }: Event): boolean =>
  target instanceof HTMLSelectElement ||
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLElement && target.isContentEditable) ||
  (target instanceof HTMLInputElement && target.type !== 'checkbox')
