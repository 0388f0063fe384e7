// Whether Vite's dev server is putting an edit into the page.

/** The part of Vite's `import.meta.hot` that is used here. */
export interface Hot {
  on(event: string, listener: () => void): void
}

/** React's refresh and Vite's reload each follow their event on a shorter timer, so they come first under any load. */
const AFTERMATH_MILLISECONDS = 100

/** Returns a function that says whether an edit is under way. */
export function watchEdits(hot: Hot): () => boolean {
  let underWay = 0
  const begin = (): void => void underWay++
  const end = (): void => void setTimeout(() => underWay--, AFTERMATH_MILLISECONDS)
  hot.on('vite:beforeUpdate', begin)
  hot.on('vite:afterUpdate', end)
  hot.on('vite:beforeFullReload', () => {
    begin()
    end()
  })
  return () => underWay > 0
}
