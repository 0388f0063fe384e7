import { checkInteger, FarfieldError, type MeshChain, type Texture } from '@farfield/base'
import type { Rig } from '@farfield/base/rig'
import { Device } from './device'
import { checkMesh, Geometry } from './geometry'
import { ClipBudget, Impostors } from './impostors'
import { texturesOf } from './look'

export interface GpuChain {
  readonly levels: readonly Geometry[]
  readonly impostors: Impostors | null
  readonly rig: Rig | undefined
  /** Its rig and its parts' textures, which other chains may have too. */
  readonly shared: ReadonlySet<Texture | Rig>
}

/** All that lives on the GPU, and so is lost with the context: a device, and the chains that were uploaded to it. */
export class Gpu extends Device {
  readonly clipBudget = new ClipBudget()
  private readonly chains = new Map<MeshChain, GpuChain>()
  /** How many of the chains have each texture and rig. */
  private readonly users = new Map<Texture | Rig, number>()

  chainOf(chain: MeshChain): GpuChain {
    return this.chains.get(chain) ?? this.uploadChain(chain)
  }

  freeChain(chain: MeshChain): void {
    const own = this.chains.get(chain)
    for (const level of own?.levels ?? []) level.dispose()
    for (const impostor of own?.impostors?.all.values() ?? []) this.clipBudget.free(impostor)
    for (const shared of own?.shared ?? []) {
      const others = (this.users.get(shared) as number) - 1
      this.users.set(shared, others)
      if (others > 0) continue
      this.users.delete(shared)
      if ('image' in shared) this.freeTexture(shared)
      else this.freeRig(shared)
    }
    this.chains.delete(chain)
  }

  override dispose(): void {
    for (const chain of [...this.chains.keys()]) this.freeChain(chain)
    super.dispose()
  }

  private uploadChain(chain: MeshChain): GpuChain {
    checkInteger("The number of a mesh chain's levels", chain.levels.length, 1, 254)
    const mostIndex: number = this.gl.getParameter(this.gl.MAX_ELEMENT_INDEX) ?? Number.POSITIVE_INFINITY
    for (const [level, mesh] of chain.levels.entries()) checkMesh(mesh, level, mostIndex)
    const rigs = new Set(chain.levels.flatMap(({ skin }) => skin?.rig ?? []))
    if (rigs.size > 1) throw new FarfieldError(`The levels of a mesh chain must share a rig, but have ${rigs.size}.`)
    const levels = chain.levels.map((mesh) => new Geometry(this.gl, mesh))
    const own = {
      levels,
      impostors: chain.impostor ? new Impostors(this, chain, levels) : null,
      rig: [...rigs][0],
      shared: new Set([
        ...rigs,
        ...chain.levels.flatMap(({ parts = [] }) => parts.flatMap(({ material }) => texturesOf(material))),
      ]),
    }
    for (const shared of own.shared) this.users.set(shared, (this.users.get(shared) ?? 0) + 1)
    for (const { bytes } of own.levels) this.stats.uploadedBytes += bytes
    this.chains.set(chain, own)
    return own
  }
}
