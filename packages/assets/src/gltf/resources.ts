import { BufferUtils, type GLTF } from '@gltf-transform/core'
import { quote, refuse } from './refusal'

type Found = Uint8Array | undefined

/** Gives the bytes of a file that the model names, by its path from the model, or undefined if there is none. */
export type SideFiles = (path: string) => Found | Promise<Found>

function decodePath(uri: string): string {
  try {
    return decodeURIComponent(uri)
  } catch {
    // Some exporters don't escape a percent sign.
    return uri
  }
}

const pathOf = (uri: string): string =>
  decodePath(uri)
    .replaceAll('\\', '/')
    .replace(/^(\.\/)+/, '')

/** The paths of all the other files that a model names, whether or not its scene needs them. */
export const sidePathsOf = ({ buffers, images }: GLTF.IGLTF): string[] =>
  [...(buffers ?? []), ...(images ?? [])].flatMap(({ uri }) =>
    typeof uri === 'string' && !uri.startsWith('data:') ? [pathOf(uri)] : [],
  )

/** `owner` is the place in the JSON that has the URI. Nothing is ever fetched. */
export async function readResource(owner: string, uri: unknown, sideFiles?: SideFiles): Promise<Uint8Array> {
  if (typeof uri !== 'string') refuse(`${owner}.uri must be text, but is ${quote(uri)}.`)
  if (uri.startsWith('data:')) {
    try {
      return BufferUtils.createBufferFromDataURI(uri)
    } catch {
      refuse(`${owner}.uri is a damaged data URI.`)
    }
  }
  const path = pathOf(uri)
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(path)) {
    refuse(`${owner} is at ${quote(uri)}, and only relative paths are read. Put the file beside the model.`)
  }
  return (await sideFiles?.(path)) ?? refuse(`${owner} needs the file ${quote(path)}, which is missing.`)
}
