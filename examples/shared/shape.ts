import type { Mesh } from '@farfield/base'

export type Corner = readonly [x: number, y: number, z: number]

/** Builds a flat-shaded mesh. Colours are sRGB as 0xRRGGBB. */
export class Shape {
  private readonly positions: number[] = []
  private readonly normals: number[] = []
  private readonly colors: number[] = []

  /** A convex polygon, anticlockwise from outside. */
  face(color: number, ...corners: Corner[]): this {
    const linear = [16, 8, 0].map((shift) => (((color >> shift) & 255) / 255) ** 2.2)
    for (let i = 2; i < corners.length; i++) {
      const triangle = [corners[0], corners[i - 1], corners[i]]
      const normal = normalOf(triangle)
      for (const corner of normal ? triangle : []) {
        this.positions.push(...corner)
        this.normals.push(...(normal as Corner))
        this.colors.push(...linear)
      }
    }
    return this
  }

  /** A polygon that shows from both sides. */
  sheet(color: number, ...corners: Corner[]): this {
    return this.face(color, ...corners).face(color, ...corners.toReversed())
  }

  /** A closed skin over rings of equal length, which may wind either way. */
  loft(color: number, ...rings: Corner[][]): this {
    const faces = [rings[0].toReversed(), rings[rings.length - 1]]
    for (let i = 1; i < rings.length; i++) {
      const [from, to] = [rings[i - 1], rings[i]]
      faces.push(...from.map((corner, j) => [corner, from[(j + 1) % from.length], to[(j + 1) % to.length], to[j]]))
    }
    const volume = faces.reduce((sum, face) => sum + volumeUnder(face), 0)
    for (const face of faces) this.face(color, ...(volume < 0 ? face.toReversed() : face))
    return this
  }

  /** A box that stands on `base`. */
  box(color: number, [x, y, z]: Corner, [width, height, depth]: Corner): this {
    const ring = (top: number): Corner[] =>
      [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ].map(([i, k]) => [x + (i * width) / 2, top, z + (k * depth) / 2])
    return this.loft(color, ring(y), ring(y + height))
  }

  /** A solid of revolution that stands on `base`, from pairs of height and radius. */
  column(color: number, [x, y, z]: Corner, sides: number, ...profile: [number, number][]): this {
    return this.loft(
      color,
      ...profile.map(([height, radius]) => circle(sides, (a, b) => [x + a * radius, y + height, z + b * radius])),
    )
  }

  /** A solid along Z, from the z, half width, half height and lift of each section. */
  tube(
    color: number,
    [x, y]: [number, number],
    sides: number,
    ...sections: [number, number, number?, number?][]
  ): this {
    return this.loft(
      color,
      ...sections.map(([z, width, height = width, lift = 0]) =>
        circle(sides, (a, b) => [x + a * width, y + lift + b * height, z]),
      ),
    )
  }

  mesh(): Mesh {
    return {
      positions: Float32Array.from(this.positions),
      normals: Float32Array.from(this.normals),
      colors: Float32Array.from(this.colors),
    }
  }
}

const circle = (sides: number, place: (a: number, b: number) => Corner): Corner[] =>
  Array.from({ length: sides }, (_, i) =>
    place(Math.sin((2 * Math.PI * i) / sides), Math.cos((2 * Math.PI * i) / sides)),
  )

const cross = (a: number[] | Corner, b: number[] | Corner): Corner => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]

/** Null for a triangle with no area. */
function normalOf([a, b, c]: Corner[]): Corner | null {
  const [x, y, z] = cross(
    b.map((part, i) => part - a[i]),
    c.map((part, i) => part - a[i]),
  )
  const length = Math.hypot(x, y, z)
  return length > 1e-9 ? [x / length, y / length, z / length] : null
}

/** The signed volume between a face and the origin, times six. */
const volumeUnder = (face: Corner[]): number =>
  face
    .slice(2)
    .reduce(
      (sum, corner, i) => sum + cross(face[i + 1], corner).reduce((dot, part, axis) => dot + part * face[0][axis], 0),
      0,
    )
