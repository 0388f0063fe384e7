import { type Instances, type MeshChain, radiusOf } from '@farfield/base'
import type { Pose, Rig } from '@farfield/base/rig'
import type { DataTexture, Object3D, SkinnedMesh } from 'three'
import { convertChain, type Level, type ThreeChain } from './chains/convert'
import type { Materials } from './chains/materials'
import type { Shared } from './chains/shared'
import { Impostor } from './impostors/impostor'
import type { Renderers } from './impostors/renderers'
import { Run } from './run'
import type { Effect } from './shading/effect'
import type { Ledger } from './shading/ledger'
import { isRaw } from './shading/outfit'
import { skinningEffect } from './shading/skinning'
import { InstancedTarget } from './sheets/instanced'
import type { CreateTarget, Sheets } from './sheets/target'
import { Troupe } from './skeletons/troupe'
import { type Hanger, MIRRORED, ONLY_CASTING, WAYS, Wardrobe } from './wardrobe'

/** What the models of one painter share. */
export interface Stage {
  readonly root: Object3D
  readonly materials: Materials
  readonly boneTextures: Shared<Rig, DataTexture>
  readonly sheets: Sheets
  readonly ledger: Ledger
  readonly createTarget: CreateTarget
  readonly impostorBytes: number
  renderers(): Renderers
  onMesh?(mesh: SkinnedMesh): void
}

/** The last level that is off by at most so many of an impostor's pixels. */
function coarsestWithin({ levels, impostor }: Required<MeshChain>, pixels: number): number {
  const most = (2 * radiusOf(levels[0]) * pixels) / impostor.pixels
  const rig = levels[0].skin?.rig
  return Math.max(
    0,
    levels.findLastIndex(({ error = 0, skin }) => error > 0 && error <= most && skin?.rig === rig),
  )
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
  /** The level that casts an impostor's shadow, and stands in for it while its pose has no pictures. */
  private readonly understudy: number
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
    this.understudy = hasImpostor ? coarsestWithin(chain as Required<MeshChain>, 1) : 0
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
    wardrobes.push(new Wardrobe(this.last + 1, names, isAnimated, this.stage.ledger))
    return wardrobes[wardrobes.length - 1]
  }

  runOf(wardrobe: Wardrobe, level: number, ways: number): Run {
    return (wardrobe.hangers[WAYS * level + ways] ?? this.createHanger(wardrobe, level, ways)).run
  }

  addImpostor(wardrobe: Wardrobe, ways: number, row: number, fade: number, pose: Pose): void {
    const { length } = this.levels
    const layer = ways & ONLY_CASTING ? -1 : (this.impostor ?? this.createImpostor()).layerOf(pose)
    if (layer < 0) {
      this.runOf(wardrobe, this.understudy, ways).push(row, fade, 0)
      return
    }
    const { run, target } = wardrobe.hangers[WAYS * length + ways] ?? this.createHanger(wardrobe, length, ways)
    run.push(row, fade, layer)
    if ((target as InstancedTarget).mesh.castShadow)
      this.runOf(wardrobe, this.understudy, ways | ONLY_CASTING).push(row, fade, 0)
  }

  end(): void {
    this.troupe?.end()
    this.impostor?.end()
  }

  dispose(): void {
    for (const { hangers } of this.wardrobes) for (const hanger of hangers) hanger?.target.dispose()
    for (const owner of [this.troupe, this.impostor, ...this.levels]) owner?.dispose()
    if (this.rig) this.stage.boneTextures.giveBack(this.rig)
  }

  private createImpostor(): Impostor {
    const { levels, impostor } = this.chain as Required<MeshChain>
    const { impostorBytes, materials, renderers } = this.stage
    // It looks the same as the finest, and is quicker to picture.
    const sitter = levels[coarsestWithin(this.chain as Required<MeshChain>, 0.25)]
    this.impostor = new Impostor(sitter, impostor.pixels, impostorBytes, materials, renderers())
    this.impostor.begin()
    return this.impostor
  }

  private createHanger(wardrobe: Wardrobe, place: number, ways: number): Hanger {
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
    if (impostor) (target as InstancedTarget).meetRaysAs(this.levels[place - 1].geometry)
    const hanger = { run: new Run(isMirrored, impostor !== undefined), target }
    wardrobe.hangers[WAYS * place + ways] = hanger
    return hanger
  }
}
