import * as three from 'three'
import { AROUND, type Layout, ROWS } from './layout'

const place = /* @__PURE__ */ new three.Vector3()

/** The bytes of one layer. Mipmaps add a third. */
export const bytesOf = ({ size, bands }: Layout): number => (size * AROUND * size * ROWS * bands * 16) / 3

/**
 * An impostor's pictures, with a layer for each frame. A frame is shot on film and then copied in, because three.js would
 * make the mipmaps of every layer again each time that it rendered to one.
 */
export class Album {
  readonly texture: three.DataArrayTexture
  readonly film: three.WebGLRenderTarget

  constructor({ size, bands }: Layout, layers: number) {
    const [width, height] = [size * AROUND, size * ROWS * bands]
    const sampler = {
      colorSpace: three.SRGBColorSpace,
      minFilter: three.LinearMipmapLinearFilter,
      magFilter: three.LinearFilter,
    }
    this.film = new three.WebGLRenderTarget(width, height, { ...sampler, generateMipmaps: true })
    // Mipmaps stop at four pixels to a picture. Any coarser, and neighbouring pictures would mix.
    const mipmaps = new Array(Math.floor(Math.log2(size)) - 1)
    this.texture = Object.assign(new three.DataArrayTexture(null, width, height, layers), sampler, { mipmaps })
    this.texture.source.dataReady = false
    this.texture.needsUpdate = true
  }

  /** Copies what is on the film. */
  keep(renderer: three.WebGLRenderer, layer: number): void {
    for (let level = 0; level < this.texture.mipmaps.length; level++) {
      renderer.copyTextureToTexture(this.film.texture, this.texture, null, place.set(0, 0, layer), level, level)
    }
  }

  dispose(): void {
    this.film.dispose()
    this.texture.dispose()
  }
}
