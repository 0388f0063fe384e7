import type { GLTF } from '@gltf-transform/core'
import { checkWhole, follow, MESHOPT } from './check'
import type { Container } from './container'
import { MAX_UNPACKED_BYTES } from './limits'
import type { Packing } from './meshopt'
import { quote, refuse } from './refusal'
import { readResource, type SideFiles } from './resources'

type Range = Pick<GLTF.IBufferView, 'buffer' | 'byteOffset' | 'byteLength'>

const packingOf = ({ extensions }: GLTF.IBufferView) =>
  (extensions?.[MESHOPT[0]] ?? extensions?.[MESHOPT[1]]) as (Packing & Range) | undefined

/** Reads buffers and unpacks views as they are asked for. Stated lengths are often wrong, so it goes by the bytes. */
export class Views {
  private readonly buffers = new Map<string | undefined, Uint8Array>()
  private readonly unpacked = new Map<GLTF.IBufferView, Uint8Array>()

  constructor(
    private readonly container: Container,
    private readonly sideFiles?: SideFiles,
  ) {
    let total = 0
    for (const [i, view] of (container.json.bufferViews ?? []).entries()) {
      const packing = packingOf(view)
      if (!packing) continue
      const place = `The meshopt data of bufferViews[${i}], in its`
      total +=
        checkWhole(`${place} count,`, packing.count) * checkWhole(`${place} byteStride,`, packing.byteStride, 1, 256)
      if (total > MAX_UNPACKED_BYTES)
        refuse(`bufferViews[${i}] takes the meshopt data past the limit of ${MAX_UNPACKED_BYTES} bytes unpacked.`)
    }
  }

  /** The bytes of a view, of which there must be `needed`. The default is all but its padding. */
  async bytesOf(place: string, index: unknown, needed?: number): Promise<Uint8Array> {
    const view = follow(place, index, this.container.json.bufferViews)
    const path = `bufferViews[${index}]`
    const packing = packingOf(view)
    if (!packing) return this.rangeOf(path, view, needed)
    const size = packing.count * packing.byteStride
    if (size < (needed ?? 0) || size > view.byteLength + 3) {
      refuse(`The meshopt data of ${path} unpacks to ${size} bytes, but the view has ${view.byteLength}.`)
    }
    const bytes =
      this.unpacked.get(view) ??
      (await (await import('./meshopt')).unpack(path, packing, await this.rangeOf(path, packing)))
    this.unpacked.set(view, bytes)
    return bytes
  }

  isPacked(index = -1): boolean {
    const view = this.container.json.bufferViews?.[index]
    return view !== undefined && packingOf(view) !== undefined
  }

  async imageOf(owner: string, { uri, bufferView }: GLTF.IImage): Promise<Uint8Array> {
    if (bufferView === undefined) return readResource(owner, uri, this.sideFiles)
    return new Uint8Array(await this.bytesOf(`${owner}.bufferView`, bufferView))
  }

  private async rangeOf(
    path: string,
    { buffer, byteOffset = 0, byteLength }: Range,
    needed?: number,
  ): Promise<Uint8Array> {
    const { json, binary } = this.container
    const { uri, byteLength: stated } = follow(`${path}.buffer`, buffer, json.buffers)
    const owner = `buffers[${buffer}]`
    const end = checkWhole(`${path}.byteOffset`, byteOffset) + checkWhole(`${path}.byteLength`, byteLength)
    const bytes =
      uri === undefined
        ? ((buffer === 0 || !json.buffers?.[buffer].extensions) && binary) ||
          refuse(`${owner} is missing: it has no uri, and it isn't a GLB's binary chunk.`)
        : (this.buffers.get(uri) ?? (await readResource(owner, uri, this.sideFiles)))
    this.buffers.set(uri, bytes)
    if (bytes.length >= byteOffset + (needed ?? byteLength - 3)) return bytes.subarray(byteOffset, end)
    if (end > stated) refuse(`${path} ends at byte ${end}, but its buffer has ${bytes.length}.`)
    const name = uri && !uri.startsWith('data:') ? `${owner}, ${quote(uri)},` : owner
    refuse(`${name} is cut off: it has ${bytes.length} of its ${quote(stated)} bytes.`)
  }
}
