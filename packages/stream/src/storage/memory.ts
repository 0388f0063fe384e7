import type { PageStorage } from './storage'

/** A save that lasts as long as this object, for tests and games that keep nothing. */
export function createMemoryStorage(): PageStorage {
  const pages = new Map<number, Uint8Array>()
  let manifest: Uint8Array | undefined
  let isOpen = false
  return {
    name: 'memory',
    async open() {
      if (isOpen) return null
      isOpen = true
      return {
        list: async () => [...pages.keys()],
        read: async (page) => pages.get(page),
        write: async (page, bytes) => void pages.set(page, bytes),
        remove: async (page) => void pages.delete(page),
        readManifest: async () => manifest,
        async commit(bytes) {
          manifest = bytes
        },
        async close() {
          isOpen = false
        },
      }
    },
  }
}
