export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id)
  if (!found) throw new Error(`The page has no element with the id "${id}".`)
  return found as T
}

/** Runs an example, and puts what went wrong on the page if it can't start. */
export function startExample(start: () => void): void {
  try {
    start()
  } catch (error) {
    const notice = Object.assign(document.createElement('p'), { className: 'failure', role: 'alert' })
    notice.textContent = error instanceof Error ? error.message : String(error)
    document.body.replaceChildren(notice)
    throw error
  }
}
