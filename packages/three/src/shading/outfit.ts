import { type Material, type Mesh, MeshDepthMaterial, MeshDistanceMaterial, type Object3D, type Scene } from 'three'
import { grown, type Run } from '../run'
import type { Source } from '../source'
import type { Effect } from './effect'
import { UNTINTED } from './effects'
import type { Ledger } from './ledger'
import { READ_TEXEL } from './texels'
import { createVariant } from './variant'

/** What a mesh's shaders do besides what its materials say. */
export interface Look {
  readonly effects: readonly Effect[]
  /** How many of the game's columns each copy has. */
  readonly columns: number
  readonly ledger: Ledger
}

const copiesStage = (texels: number) => ({
  head: /* glsl */ `
uniform highp sampler2D farfieldCopies;
uniform int farfieldStart;
int farfieldSlot;
vec4 farfieldCopy;
${READ_TEXEL}
vec4 readCopy(int texel) { return readTexel(farfieldCopies, farfieldStart + ${texels} * farfieldSlot + texel); }`,
  // A game's own shader may leave three.js's batching out, and then it has only one copy.
  edit: (source: string) =>
    source.includes('<batching_pars_vertex>') ? `${source}\n#define FARFIELD_BATCHES` : source,
  start: /* glsl */ `
#if defined(USE_BATCHING) && defined(FARFIELD_BATCHES)
farfieldSlot = int(getIndirectIndex(gl_DrawID));
#else
farfieldSlot = gl_InstanceID;
#endif
farfieldCopy = readCopy(0);`,
})

function overrideOf(mesh: Object3D): Material | null {
  let top = mesh
  while (top.parent) top = top.parent
  return (top as Scene).overrideMaterial ?? null
}

/** Raw shaders have none of what the effects rely on. */
export const isRaw = (material: Material): boolean => 'isRawShaderMaterial' in material

/**
 * Gives one mesh a look. It keeps the numbers of the mesh's copies, and hands three.js a variant of
 * whatever material the mesh is given, whether for colour, for shadows, or as the scene's override.
 */
export class Outfit {
  private readonly stride: number
  private readonly start = { value: 0 }
  private numbers = new Float32Array(0)
  private readonly effects: readonly Effect[]
  private readonly tintedVariants = new Map<Material, Material>()
  private readonly untintedVariants = new Map<Material, Material>()
  private readonly sources = new Map<Material, Material>()
  private readonly casting: Material[] = []

  /** A mesh with nothing to add needs no outfit, and keeps its materials as they are. */
  static of(mesh: Mesh, look: Look, untinted: readonly number[]): Outfit | undefined {
    return look.effects.length + untinted.length > 0 ? new Outfit(mesh, look, untinted) : undefined
  }

  constructor(
    mesh: Mesh,
    private readonly look: Look,
    private readonly untinted: readonly number[],
  ) {
    const texels = 1 + Math.ceil(look.columns / 4)
    this.stride = 4 * texels
    const uniforms = { farfieldCopies: look.ledger.uniform, farfieldStart: this.start }
    this.effects = [{ key: `${texels}`, uniforms, vertex: copiesStage(texels) }, ...look.effects]
    this.dressColor(mesh)
    this.dressShadow(mesh, 'customDepthMaterial', () => new MeshDepthMaterial())
    this.dressShadow(mesh, 'customDistanceMaterial', () => new MeshDistanceMaterial())
  }

  write(slot: number, run: Run, source: Source): void {
    const end = (slot + run.count) * this.stride
    if (end > this.numbers.length) this.numbers = grown(this.numbers, new Float32Array(2 * end))
    source.writeNumbers(run, this.numbers, slot * this.stride, this.stride)
  }

  /** A skeleton poses its only copy, so that copy's tint takes the place of its pose. */
  writeTinted(run: Run, source: Source): void {
    this.write(0, run, source)
    source.writeTints(run, this.numbers, 0)
  }

  upload(copies: number): void {
    this.start.value = this.look.ledger.append(this.numbers, copies * this.stride)
  }

  dispose(): void {
    for (const material of [...this.sources.keys(), ...this.casting]) material.dispose()
  }

  private variantOf(material: Material, isTinted = true): Material {
    const source = this.sources.get(material) ?? material
    if (!source || isRaw(source)) return source
    const variants = isTinted ? this.tintedVariants : this.untintedVariants
    let variant = variants.get(source)
    if (!variant) {
      variant = createVariant(source, isTinted ? this.effects : [...this.effects, UNTINTED])
      variants.set(source, variant)
      this.sources.set(variant, source)
    }
    return variant
  }

  private dressColor(mesh: Mesh): void {
    let given: Material | Material[]
    const set = (material: Material | Material[]): void => {
      // The list is copied, since variants are written into it.
      given = Array.isArray(material) ? [...material] : material
    }
    const get = (): Material | Material[] => {
      const override = overrideOf(mesh)
      const first = Array.isArray(given) ? given[0] : given
      if (override && (this.sources.get(first) ?? first)?.allowOverride) return this.variantOf(override)
      if (!Array.isArray(given))
        return this.variantOf(given, !(this.untinted.length > 0 && mesh.geometry.groups.length < 2))
      for (let i = 0; i < given.length; i++) given[i] = this.variantOf(given[i], !this.untinted.includes(i))
      return given
    }
    set(mesh.material)
    Object.defineProperty(mesh, 'material', { get, set })
  }

  private dressShadow(
    mesh: Mesh,
    name: 'customDepthMaterial' | 'customDistanceMaterial',
    create: () => Material,
  ): void {
    let given: Material | undefined
    const own: Material[] = []
    let turn = 0
    const get = (): Material => {
      if (given) return this.variantOf(given)
      // three.js asks once for each part, and copies that part's cut-out into the answer. It would miss the change if two
      // parts in a row got the same material.
      turn = (turn + 1) % (mesh.geometry.groups.length || 1)
      if (!own[turn]) {
        own[turn] = create()
        this.casting.push(own[turn])
      }
      return this.variantOf(own[turn])
    }
    Object.defineProperty(mesh, name, { get, set: (material) => (given = material) })
  }
}
