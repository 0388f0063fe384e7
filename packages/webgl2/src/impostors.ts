import type { Material, MeshChain } from '@farfield/base'
import { TEXTURE_SLOTS } from '@farfield/base/internal'
import type { Device } from './device'
import type { Geometry } from './geometry'
import { Impostor } from './impostor'
import { planClip, planRest, type Storyboard } from './storyboard'

/** For the pictures of all clips together. The largest clip fits. */
const MOST_BYTES = 96 * 2 ** 20
/** A clip that was shown within so many frames keeps its pictures, so that two never take turns to be pictured. */
const IDLE_FRAMES = 60

/** What a draw gives replaces what the parts have, so it is pictured as this, and the billboard is multiplied by it. */
const NEUTRAL = { color: 0xffffff, metallic: 1, roughness: 1, emissive: 0xffffff, emissiveStrength: 1, isTinted: true }
const REPLACEABLE = /* @__PURE__ */ Object.keys(NEUTRAL) as (keyof typeof NEUTRAL)[]
const PICTURED = /* @__PURE__ */ (() =>
  [...TEXTURE_SLOTS, 'cutoff', 'isDoubleSided', 'normalScale', 'occlusionStrength'] as const)()

/** One chain's impostors: of its rest pose, which is clip −1, and of each clip. */
export class Impostors {
  /** By clip, and by which of the replaceable fields a draw gives. */
  readonly all = new Map<number, Impostor>()
  private readonly boards = new Map<number, Storyboard | null>()
  /** Bits for the replaceable fields in which some part isn't neutral. */
  private readonly mattering: number

  constructor(
    private readonly device: Device,
    private readonly chain: MeshChain,
    private readonly levels: readonly Geometry[],
  ) {
    const hasColors = levels[0].parts.some(({ material }) => (material.color ?? 0xffffff) !== 0xffffff)
    this.mattering = hasColors ? -1 : ~1
  }

  /** It may not be pictured yet. Null for a clip that can't be, or that would have to be planned first. */
  find(clip: number, material: Material, mayPlan: boolean): Impostor | null {
    let given = 0
    for (let i = 0; i < REPLACEABLE.length; i++) if (material[REPLACEABLE[i]] !== undefined) given |= 1 << i
    const key = ((clip + 1) << REPLACEABLE.length) | (given & this.mattering)
    return this.all.get(key) ?? (mayPlan && this.boards.get(clip) !== null ? this.plan(key, clip, material) : null)
  }

  forget(impostor: Impostor): void {
    for (const [key, other] of this.all) if (other === impostor) this.all.delete(key)
  }

  private plan(key: number, clip: number, material: Material): Impostor | null {
    const { chain, levels } = this
    const { rig } = levels[0]
    const board = this.boards.get(clip) ?? (clip < 0 ? planRest(chain) : rig ? planClip(chain, rig.clips[clip]) : null)
    this.boards.set(clip, board)
    if (!board) return null
    const given = Object.fromEntries([
      ...REPLACEABLE.map((name) => [name, material[name] === undefined ? undefined : NEUTRAL[name]]),
      ...PICTURED.map((name) => [name, material[name]]),
    ])
    const made = new Impostor(this.device, board, levels[board.level], given)
    this.all.set(key, made)
    return made
  }
}

/** Shares out the time and the memory that picturing clips takes. */
export class ClipBudget {
  /** Whether this frame has had its one clip. */
  isSpent = false
  private frame = 0
  /** The frame in which each pictured clip was last shown. */
  private readonly shown = new Map<Impostor, number>()
  private bytes = 0
  /** Till this frame, nothing will have been out of sight for long enough to be dropped. */
  private fullUntil = 0

  nextFrame(): void {
    this.frame++
    this.isSpent = false
  }

  show(impostor: Impostor): void {
    this.shown.set(impostor, this.frame)
  }

  /** Drops the clips that have been out of sight for longest, if that makes room. */
  admit(impostor: Impostor): boolean {
    if (this.isSpent || (this.frame < this.fullUntil && this.bytes + impostor.bytes > MOST_BYTES)) return false
    return this.makeRoom(impostor)
  }

  free(impostor: Impostor): void {
    if (this.shown.delete(impostor)) this.bytes -= impostor.bytes
    impostor.dispose()
  }

  private makeRoom(impostor: Impostor): boolean {
    const idle = [...this.shown].filter(([, frame]) => frame < this.frame - IDLE_FRAMES).sort((a, b) => a[1] - b[1])
    if (idle.reduce((left, [{ bytes }]) => left - bytes, this.bytes + impostor.bytes) > MOST_BYTES) {
      this.fullUntil = this.frame + IDLE_FRAMES
      return false
    }
    for (const [other] of idle) if (this.bytes + impostor.bytes > MOST_BYTES) this.free(other)
    this.bytes += impostor.bytes
    this.isSpent = true
    return true
  }
}
