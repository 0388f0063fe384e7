export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id)
  if (!found) throw new Error(`The page has no element with the id "${id}".`)
  return found as T
}

export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  properties?: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties))
}

export const isChecked = (id: string): boolean => element<HTMLInputElement>(id).checked
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
export const clockOf = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`

/** Leaves unchanged text alone, so that it can be selected and a press on it isn't lost. */
export function show(target: string | Element, value: string | number): void {
  const place = typeof target === 'string' ? element(target) : target
  const text = value.toLocaleString('en')
  if (place.textContent !== text) place.textContent = text
}

/** Shows each figure that the page has an element for, by its name. */
export function showFigures(figures: object): void {
  for (const [id, value] of Object.entries(figures)) if (document.getElementById(id)) show(id, value)
}

/** Shows an element only while it has something to say. */
export function tell(id: string, text: string): void {
  show(id, text)
  element(id).hidden = text === ''
}

export function showLegend(colors: Record<string, string | number>): void {
  for (const [textContent, color] of Object.entries(colors)) {
    const key = typeof color === 'string' ? color : `#${color.toString(16).padStart(6, '0')}`
    add(element('legend'), 'span', { textContent }).style.setProperty('--key', key)
  }
}

/** Asks before something that can't be undone. Enter, Space and Esc all say no. */
export function ask(question: string, yes: string): Promise<boolean> {
  const dialog = add(document.body, 'dialog', { textContent: question })
  const form = add(dialog, 'form', { method: 'dialog', className: 'row' })
  add(form, 'button', { textContent: 'Cancel' })
  add(form, 'button', { textContent: yes, value: 'yes', className: 'danger' })
  dialog.showModal()
  return new Promise((answer) => {
    dialog.onclose = () => {
      dialog.remove()
      answer(dialog.returnValue === 'yes')
    }
  })
}

/** Passes on the files that are dropped on the page or chosen in `picker`. */
export function onFiles(picker: HTMLInputElement, open: (files: File[]) => unknown): void {
  addEventListener('dragover', (event) => event.preventDefault())
  addEventListener('drop', (event) => {
    event.preventDefault()
    if (event.dataTransfer?.files.length) open([...event.dataTransfer.files])
  })
  picker.onchange = () => {
    if (picker.files?.length) open([...picker.files])
    // So that choosing the same file again, once it is mended, is a change.
    picker.value = ''
  }
}

/** Runs an example, and puts what went wrong on the page if it can't start. */
export async function startExample(start: () => unknown): Promise<void> {
  try {
    await start()
  } catch (error) {
    document.body.replaceChildren()
    add(document.body, 'p', { className: 'failure', role: 'alert', textContent: messageOf(error) })
    throw error
  }
}
