import { inject } from 'vitest'

/** The address of the examples. `npm test` serves all of them once, and plain `vitest` builds those that are named. */
export async function openSite(names) {
  const url = inject('site')
  return url ? { url, close() {} } : (await import('./serve-site.js')).serveSite(names)
}
