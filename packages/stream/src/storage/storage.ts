/** Where one save is kept. */
export interface PageStorage {
  /** What errors call it. */
  readonly name: string
  /** Takes sole use of it, until `close` or the holder's death. Null if another has that. */
  open(): Promise<OpenStorage | null>
}

/** Numbered pages and one manifest. Neither side changes bytes that it has handed over. */
export interface OpenStorage {
  /** Lists the numbers of the pages that exist. */
  list(): Promise<number[]>
  /** Gives a page's bytes, or undefined if it is missing. */
  read(page: number): Promise<Uint8Array | undefined>
  /** Writes a page, which is always a new one. A failure may leave part of it. */
  write(page: number, bytes: Uint8Array): Promise<void>
  /** Removes a page, which may be missing already. */
  remove(page: number): Promise<void>
  /** Gives the last manifest that was committed, or undefined if there is none. */
  readManifest(): Promise<Uint8Array | undefined>
  /** Makes the written pages durable, then replaces the manifest durably. A failure leaves the old one or the new. */
  commit(manifest: Uint8Array): Promise<void>
  /** Gives up the lock. */
  close(): Promise<void>
}
