/** Where one save is kept. */
export interface PageStorage {
  /** What errors call it. */
  readonly name: string
  /** Takes sole use of it, until `close` or the holder's death. Null if another has that. */
  open(): Promise<OpenStorage | null>
}

/** Numbered pages and one manifest. Neither side changes bytes that it has handed over. */
export interface OpenStorage {
  list(): Promise<number[]>
  read(page: number): Promise<Uint8Array | undefined>
  /** The page is new. A failure may leave part of it. */
  write(page: number, bytes: Uint8Array): Promise<void>
  /** The page may be missing. */
  remove(page: number): Promise<void>
  readManifest(): Promise<Uint8Array | undefined>
  /** Makes the written pages durable, then replaces the manifest durably. A failure leaves the old one or the new. */
  commit(manifest: Uint8Array): Promise<void>
  close(): Promise<void>
}
