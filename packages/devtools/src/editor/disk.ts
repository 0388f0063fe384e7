// The page's side of the server.
import type { ActorFile } from '@farfield/actors/files'
import { FarfieldError } from '@farfield/base'
import { type Contents, FOLDER, type Listing, TOKEN, type Version } from './protocol'

/** What a path holds on disk. With no file, its version is `ABSENT`. */
export interface Stored {
  readonly file: ActorFile | null
  readonly version: string
}

export const bytesOf = ({ content }: ActorFile): Uint8Array =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content

const metaOf = (page: Document, name: string): string =>
  page.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content ?? ''

const lost = (cause: string): FarfieldError =>
  new FarfieldError(
    `${cause} Your edits are kept in this page. To save them, run farfield edit on this folder with --port ${location.port}.`,
  )

let token: string | undefined

const send = (url: string, init?: RequestInit): Promise<Response> =>
  fetch(url, { ...init, headers: { [TOKEN]: token ?? metaOf(document, TOKEN) } }).catch(() => {
    throw lost("The editor's server isn't answering.")
  })

async function ask<Answer>(url: string, init?: RequestInit): Promise<Answer> {
  let response = await send(url, init)
  if (response.status === 403) {
    // A server that was started again has a new token.
    const page = new DOMParser().parseFromString(await (await send('./')).text(), 'text/html')
    if (metaOf(page, FOLDER) !== metaOf(document, FOLDER)) throw lost('The server now has another folder open.')
    token = metaOf(page, TOKEN)
    response = await send(url, init)
  }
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
