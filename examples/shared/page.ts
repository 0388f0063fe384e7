export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id)
  if (!found) throw new Error(`The page has no element with the id "${id}".`)
  return found as T
}

export function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text
}

/** Shows each number that the page has an element for, by its name. */
export function showFigures(figures: object): void {
  for (const [id, value] of Object.entries(figures))
    if (document.getElementById(id)) show(id, value.toLocaleString('en'))
}

/** Runs an example, and puts what went wrong on the page if it can't start. */
export async function startExample(start: () => unknown): Promise<void> {
  try {
    await start()
  } catch (error) {
    const notice = Object.assign(document.createElement('p'), { className: 'failure', role: 'alert' })
    notice.textContent = error instanceof Error ? error.message : String(error)
    document.body.replaceChildren(notice)
    throw error
  }
}
