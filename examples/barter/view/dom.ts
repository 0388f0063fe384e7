export function addShape(parent: Element, tag: 'svg' | 'g' | 'use' | 'text'): SVGElement {
  return parent.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag))
}

export function setAttributes(target: Element, attributes: Record<string, string | number | boolean>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value))
  }
}
