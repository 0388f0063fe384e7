import type { Instances, MeshChain } from '@farfield/base'
import type { Rig } from '@farfield/base/rig'
import type { DataTexture, Object3D, SkinnedMesh } from 'three'
import { convertChain, type Level, type ThreeChain } from './chains/convert'
import type { Materials } from './chains/materials'
import type { Shared } from './chains/shared'
import type { Copy } from './copy'
import { Impostor } from './impostors/impostor'
import type { Renderers } from './impostors/renderers'
import type { Effect } from './shading/effect'
import { isRaw } from './shading/outfit'
import { skinningEffect } from './shading/skinning'
import { InstancedTarget } from './sheets/instanced'
import type { CreateTarget, Sheets, Target } from './sheets/target'
import { Troupe } from './skeletons/troupe'
import { MIRRORED, ONLY_CASTING, WAYS, Wardrobe } from './wardrobe'

/** What the models of one painter share. */
export interface Stage {
  readonly root: Object3D
  readonly materials: Materials
  readonly boneTextures: Shared<Rig, DataTexture>
  readonly sheets: Sheets
  readonly createTarget: CreateTarget
  readonly impostorBytes: number
  renderers(): Renderers
  onMesh?(mesh: SkinnedMesh): void
}

/** All that a painter has made for one chain. */
export class Model {
  readonly levels: readonly Level[]
  readonly rig: Rig | undefined
  readonly troupe: Troupe | undefined
  /** The last level that a list can name, which may be the impostor's. */
  readonly last: number
  readonly canFade: boolean
  /** How many times this picture has drawn it. */
  draws = 0
  private readonly skinning: Effect | undefined
  private readonly wardrobes: Wardrobe[] = []
  private impostor: Impostor | undefined

  constructor(
    readonly chain: MeshChain | ThreeChain,
    private readonly stage: Stage,
  ) {
    this.levels = convertChain(chain, stage.materials)
    const hasImpostor = 'impostor' in chain && chain.impostor && 'positions' in chain.levels[0]
    this.last = this.levels.length - (hasImpostor ? 0 : 1)
    this.canFade = !this.levels.some(({ material }) => [material].flat().some((each) => each && isRaw(each)))
    const { rig } = this.levels[0]
    this.rig = rig
    this.skinning = rig && skinningEffect(rig, stage.boneTextures.take(rig))
    this.troupe = rig && new Troupe(chain as MeshChain, rig, stage.root, stage.onMesh)
    // This has found the renderer by the time that a first impostor is wanted.
    if (hasImpostor) stage.renderers()
  }

  begin(): void {
    this.draws = 0
    this.troupe?.begin()
    this.impostor?.begin()
  }

  wardrobeFor({ columns, animation }: Instances): Wardrobe {
    const { wardrobes } = this
    const isAnimated = animation !== undefined && this.rig !== undefined
    for (let i = 0; i < wardrobes.length; i++) if (wardrobes[i].suits(columns, isAnimated)) return wardrobes[i]
    const names: string[] = []
    for (const name in columns) names.push(name)
    wardrobes.push(new Wardrobe(this.last + 1, names, isAnimated))
    return wardrobes[wardrobes.length - 1]
  }

  add(wardrobe: Wardrobe, level: number, ways: number, copy: Copy): void {
    if (level === this.levels.length) this.addImpostor(wardrobe, ways, copy)
    else (wardrobe.targets[WAYS * level + ways] ?? this.createTarget(wardrobe, level, ways)).add(copy)
  }

  end(): void {
    this.troupe?.end()
    this.impostor?.end()
  }

  dispose(): void {
    for (const { targets } of this.wardrobes) for (const target of targets) target?.dispose()
    for (const owner of [this.troupe, this.impostor, ...this.levels]) owner?.dispose()
    if (this.rig) this.stage.boneTextures.giveBack(this.rig)
  }

  /** The coarsest mesh casts an impostor's shadow, and stands in for it while its pose has no pictures. */
  private addImpostor(wardrobe: Wardrobe, ways: number, copy: Copy): void {
    const { length } = this.levels
    const layer = ways & ONLY_CASTING ? -1 : (this.impostor ?? this.createImpostor()).layerOf(copy.pose)
    if (layer < 0) {
      this.add(wardrobe, length - 1, ways, copy)
      return
    }
    const target = (wardrobe.targets[WAYS * length + ways] ??
      this.createTarget(wardrobe, length, ways)) as InstancedTarget
    if (target.mesh.castShadow) this.add(wardrobe, length - 1, ways | ONLY_CASTING, copy)
    const { frame } = copy.pose
    copy.pose.frame = layer
    target.add(copy)
    copy.pose.frame = frame
  }

  private createImpostor(): Impostor {
    const { levels, impostor } = this.chain as Required<MeshChain>
    const { impostorBytes, materials, renderers } = this.stage
    this.impostor = new Impostor(levels[0], impostor.pixels, impostorBytes, materials, renderers())
    this.impostor.begin()
    return this.impostor
  }

  private createTarget(wardrobe: Wardrobe, place: number, ways: number): Target {
    const { sheets, createTarget } = this.stage
    const impostor = place === this.levels.length ? this.impostor : undefined
    const level = impostor?.level ?? this.levels[place]
    const look = wardrobe.lookOf(
      impostor?.effect ?? (wardrobe.isAnimated && level.rig ? this.skinning : undefined),
      ways,
    )
    const isMirrored = (ways & MIRRORED) > 0
    const passes = impostor ? 'colour' : ways & ONLY_CASTING ? 'shadows' : 'all'
    const target =
      passes === 'all'
        ? createTarget(level, look, isMirrored)
        : new InstancedTarget(level, look, isMirrored, sheets, passes)
    wardrobe.targets[WAYS * place + ways] = target
    return target
  }
}
