import type { MeshChain } from '@farfield/base'
import type { Rig } from '@farfield/base/rig'
import { BufferGeometry, type Object3D, type SkinnedMesh } from 'three'
import type { Level } from '../chains/convert'
import { PooledPuppet, type Workshop } from './puppet'

/** The puppets of one chain. A row keeps its puppet for as long as every picture has it. */
export class Troupe implements Workshop {
  private readonly playing: PooledPuppet[] = []
  private readonly byKey = new Map<number, PooledPuppet>()
  private readonly spares: PooledPuppet[] = []
  private readonly geometries = new Map<Level, BufferGeometry>()

  constructor(
    readonly chain: MeshChain,
    readonly rig: Rig,
    private readonly root: Object3D,
    readonly onMesh?: (mesh: SkinnedMesh) => void,
  ) {}

  boundGeometryOf(level: Level): BufferGeometry {
    let geometry = this.geometries.get(level)
    if (!geometry) {
      const { attributes, index, groups } = level.geometry
      geometry = Object.assign(new BufferGeometry(), { index, groups })
      geometry.attributes = { ...attributes, position: attributes.boundPosition, normal: attributes.boundNormal }
      this.geometries.set(level, geometry)
    }
    return geometry
  }

  begin(): void {
    for (let i = 0; i < this.playing.length; i++) this.playing[i].isShown = this.playing[i].isNew = false
  }

  /** A chain may be drawn many times in a picture, from other instances. `draw` counts those times. */
  take(draw: number, row: number): PooledPuppet {
    const key = draw * 0x1000000 + row
    let puppet = this.byKey.get(key)
    if (!puppet) {
      puppet = Object.assign(this.spares.pop() ?? new PooledPuppet(this), { key, row, isNew: true })
      this.byKey.set(key, puppet)
      this.playing.push(puppet)
      this.root.add(puppet.object)
    }
    puppet.isShown = true
    return puppet
  }

  end(): void {
    const { playing } = this
    for (let i = playing.length; i-- > 0; ) {
      const puppet = playing[i]
      if (puppet.isShown) {
        puppet.upload()
        continue
      }
      playing[i] = playing[playing.length - 1]
      playing.pop()
      this.byKey.delete(puppet.key)
      puppet.strip()
      this.spares.push(puppet)
    }
  }

  dispose(): void {
    for (const owner of [...this.playing, ...this.spares, ...this.geometries.values()]) owner.dispose()
  }
}
