// Tiled's paths, without Node's module, so that a browser can read maps too.

const isAbsolute = (path: string): boolean => /^([\\/]|[a-z]:[\\/])/i.test(path)

export const isUrl = (path: string): boolean => /^[a-z][a-z\d+.-]+:/i.test(path)

/** The first is empty if the path starts at the root. */
function segmentsOf(path: string): string[] {
  const segments: string[] = /^[\\/]/.test(path) ? [''] : []
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '' || segment === '.') continue
    if (segment !== '..' || segments.length === 0 || segments.at(-1) === '..') segments.push(segment)
    else if (segments.at(-1) !== '') segments.pop()
  }
  return segments
}

/** Where `reference` leads from the file `from`. */
export const follow = (from: string, reference: string): string =>
  segmentsOf(isAbsolute(reference) ? reference : `${from}/../${reference}`).join('/')

/** What leads to `target` from the file `from`. Both start from the same folder, or `target` is absolute. */
export function referenceTo(from: string, target: string): string {
  const folder = segmentsOf(from).slice(0, -1)
  const segments = segmentsOf(target)
  let shared = 0
  while (shared < folder.length && folder[shared] === segments[shared]) shared++
  if (shared === 0 && isAbsolute(target)) return target
  return [...folder.slice(shared).fill('..'), ...segments.slice(shared)].join('/') || '.'
}
