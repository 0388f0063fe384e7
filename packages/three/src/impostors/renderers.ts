import { BufferGeometry, Mesh, MeshBasicMaterial, type Object3D, type WebGLRenderer } from 'three'

/** Finds the renderers that draw a painter's meshes, with a mesh that has no triangles. Each needs its own pictures. */
export class Renderers {
  readonly all: WebGLRenderer[] = []
  /** Goes up when the pictures taken so far are no longer in all of them. */
  version = 0
  private readonly lookout = new Mesh(new BufferGeometry(), new MeshBasicMaterial())
  private readonly forget = (): void => void this.version++

  constructor(root: Object3D) {
    const { lookout, all } = this
    lookout.frustumCulled = false
    lookout.layers.enableAll()
    lookout.raycast = () => {}
    lookout.onBeforeRender = (renderer) => {
      if (all.includes(renderer)) return
      all.push(renderer)
      renderer.domElement.addEventListener('webglcontextrestored', this.forget)
      this.forget()
    }
    root.add(lookout)
  }

  dispose(): void {
    for (const { domElement } of this.all) domElement.removeEventListener('webglcontextrestored', this.forget)
    this.lookout.removeFromParent().geometry.dispose()
    this.lookout.material.dispose()
  }
}
