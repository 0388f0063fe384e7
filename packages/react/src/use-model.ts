import { loadChain } from '@farfield/assets'
import { FarfieldError, type MeshChain } from '@farfield/base'
import { useLoader } from '@react-three/fiber'
import { Loader } from 'three'

/** Undefined if there is no such file. A server of a single-page site answers with its page instead. */
async function fetchBytes(url: URL): Promise<Uint8Array | undefined> {
  const response = await fetch(url)
  if (response.status === 404 || response.headers.get('content-type')?.startsWith('text/html')) return undefined
  if (!response.ok) throw new FarfieldError(`The server answered ${response.status} for ${url.pathname}.`)
  return new Uint8Array(await response.arrayBuffer())
}

/** By its first bytes, since a bundler may put a small file in a data URL, which has no name. */
const isBaked = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === 'FFMC'

async function fetchChain(path: string): Promise<MeshChain> {
  const url = new URL(path, globalThis.document?.baseURI)
  const bytes = await fetchBytes(url)
  if (!bytes) throw new FarfieldError('The server has no such file.')
  if (isBaked(bytes)) return loadChain(bytes)
  const [{ readModel }, { buildChain }] = await Promise.all([
    import('@farfield/assets/gltf'),
    import('@farfield/assets/simplify'),
  ])
  const sideFiles = (name: string) => fetchBytes(new URL(name.split('/').map(encodeURIComponent).join('/'), url))
  return buildChain((await readModel(bytes, { sideFiles })).mesh)
}

/** Fiber keeps what a loader gives, and puts the URL in its errors. */
class ChainLoader extends Loader<MeshChain> {
  override load(url: string, onLoad: (chain: MeshChain) => void, _?: unknown, onError?: (error: unknown) => void) {
    fetchChain(url).then(onLoad, onError)
  }
}

/** The chain of a baked `.ffm` file, or of a glTF, which is simplified on the page. It suspends until that is ready. */
export const useModel = (url: string): MeshChain => useLoader(ChainLoader, url)

/** Lets a model's memory go, or has one that failed fetched again. */
export const forgetModel = (url: string): void => useLoader.clear(ChainLoader, url)
