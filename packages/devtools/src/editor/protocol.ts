// What the page and the server say to each other.

/** The page finds its token in the `<meta>` of this name, and sends it back in the header of this name. */
export const TOKEN = 'farfield-token'

/** The `<meta>` of this name tells one folder from another, so that a page never saves into the wrong one. */
export const FOLDER = 'farfield-folder'

export interface Listing {
  readonly folder: string
  /** The module that supplies the folder's game, if it has one. */
  readonly game: string | null
  readonly files: readonly Version[]
}

export interface Version {
  /** From the folder, with forward slashes. */
  readonly path: string
  /** A hash of the bytes. */
  readonly version: string
}

/** A file as it was read, or a write that may replace only that version. */
export interface Contents extends Version {
  readonly base64: string
}

/** The version of a file that doesn't exist. */
export const ABSENT = ''
