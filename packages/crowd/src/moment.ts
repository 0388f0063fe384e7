import {
  createView,
  type Hider,
  pixelsPerMetre,
  tan,
  touchesFrustum,
  type View,
  writeBasis,
  writeFrustum,
} from '@farfield/base'

/** The frame that is being prepared. */
export class Moment {
  now = Number.NaN
  /** Since the last frame. It is 0 while the game is paused. */
  dt = 0.5
  /** Time has gone back or leapt ahead, so nothing carries on from the last frame. */
  isCut = true
  /** The sphere that the methods are asked about. */
  x = 0.5
  y = 0.5
  z = 0.5
  radius = 0.5
  /** The farthest that any figure has reached from its leaf's place. */
  margin = 0.5
  private readonly wide = createView()
  private readonly basis = new Float64Array(9)
  private view!: View
  private light: View | undefined
  private hider: Hider | undefined
  private readonly planes = new Float64Array(24)
  private readonly lightPlanes = new Float64Array(24)
  private focus = 0.5

  start(view: View, now: number, light?: View, hider?: Hider): void {
    writeFrustum(view, this.planes)
    if (light) writeFrustum(light, this.lightPlanes)
    this.light = light
    this.hider = hider
    this.dt = now - this.now
    this.isCut = !(this.dt >= 0 && this.dt < 1)
    this.now = now
    this.view = view
    this.focus = pixelsPerMetre(view)
  }

  /** A view that sees the margin further on every side, so that a model may be larger than its kind's radius. */
  widen(view: View): View {
    const { margin, basis } = this
    const wide = Object.assign(this.wide, view)
    const narrowness = Math.min(1, view.width / view.height)
    const slope = tan(view.fieldOfView / 2) * narrowness
    const back = view.projection === 'perspective' ? margin * Math.sqrt(1 + 1 / (slope * slope)) : margin
    writeBasis(view, basis)
    wide.x += back * basis[6]
    wide.y += back * basis[7]
    wide.z += back * basis[8]
    wide.far += back + margin
    wide.extent += (2 * margin) / narrowness
    return wide
  }

  /** Hides only what would be hidden if it were larger by the margin. */
  readonly wideHider: Hider = {
    hidesSphere: (x, y, z, radius) => this.hider?.hidesSphere(x, y, z, radius + this.margin) === true,
    // A listing asks only about spheres.
    hidesBox: () => false,
  }

  get isInView(): boolean {
    return this.touches(this.view, this.planes) && !this.hider?.hidesSphere(this.x, this.y, this.z, this.radius)
  }

  get isLit(): boolean {
    return this.light !== undefined && this.touches(this.light, this.lightPlanes)
  }

  private touches(view: View, planes: Float64Array): boolean {
    return touchesFrustum(planes, this.x - view.x, this.y - view.y, this.z - view.z, this.radius)
  }

  /** Gives the pixels that a metre covers at the sphere's nearest point. */
  measure(): number {
    const { view } = this
    if (view.projection === 'orthographic') return this.focus
    const x = this.x - view.x
    const y = this.y - view.y
    const z = this.z - view.z
    return this.focus / Math.max(Math.sqrt(x * x + y * y + z * z) - this.radius, 1e-9)
  }
}
