import type { Folder } from '../stores/folder'
import type { Hosting } from './hosting'

/** Decides which regions run in this process. */
export interface Placement {
  /** Resolves once those that can run here at once do. */
  start(): Promise<void>
  moveHere(region: string): Promise<void>
  /** Commits them all. */
  close(): Promise<void>
}

/** Waits for all, and then throws the first failure. */
export async function finishAll(work: Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) if (result.status === 'rejected') throw result.reason
}

export const placeAllHere = (hosting: Hosting, folder: Folder, names: readonly string[]): Placement => ({
  async start() {
    for (const name of names) await hosting.start(name, 1, folder.storeOf(name))
  },
  moveHere: async () => {},
  close: () => finishAll(names.map((name) => hosting.stop(name, true))),
})
