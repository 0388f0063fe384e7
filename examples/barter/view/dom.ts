export function add<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(document.createElement(tag))
}

export function addShape(parent: Element, tag: 'svg' | 'g' | 'use' | 'text'): SVGElement {
  return parent.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag))
}

/** Leaves unchanged text alone, so that it can be selected and a press on it isn't lost. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text
}

export function setAttributes(target: Element, attributes: Record<string, string | number | boolean>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value))
  }
}
