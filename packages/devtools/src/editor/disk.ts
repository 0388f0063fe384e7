// The page's side of the server.
import type { ActorFile } from '@farfield/actors/files'
import { FarfieldError } from '@farfield/base'
import { type Contents, type Listing, TOKEN, type Version } from './protocol'

/** What a path holds on disk. With no file, its version is `ABSENT`. */
export interface Stored {
  readonly file: ActorFile | null
  readonly version: string
}

export const bytesOf = ({ content }: ActorFile): Uint8Array =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content

async function ask<Answer>(url: string, init?: RequestInit): Promise<Answer> {
  const token = document.querySelector<HTMLMetaElement>(`meta[name="${TOKEN}"]`)?.content ?? ''
  const response = await fetch(url, { ...init, headers: { [TOKEN]: token } }).catch(() => {
    throw new FarfieldError("The editor's server isn't answering, so nothing can be saved.")
  })
  if (!response.ok) throw new FarfieldError(await response.text())
  return response.json()
}

export const disk = {
  list: (): Promise<Listing> => ask('files'),

  async read(path: string): Promise<Stored> {
    const { version, base64 } = await ask<Contents>(`file?${new URLSearchParams({ path })}`)
    return { version, file: { file: path, content: Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)) } }
  },

  /** Each file replaces only the version that comes with it. */
  write(files: readonly { file: ActorFile; version: string }[]): Promise<Version[]> {
    const contents = files.map(({ file, version }): Contents => {
      const letters = Array.from(bytesOf(file), (byte) => String.fromCharCode(byte))
      return { path: file.file, version, base64: btoa(letters.join('')) }
    })
    return ask('files', { method: 'PUT', body: JSON.stringify(contents) })
  },
}
