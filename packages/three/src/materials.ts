import { FarfieldError, type Material, type Texture } from '@farfield/base'
import * as three from 'three'
import { Shared } from './shared'

interface Image {
  readonly map: three.Texture
  /** For a file: resolves to whether it could be decoded. */
  readonly decoded?: Promise<boolean>
}

/** Turns Farfield's materials into three.js's. Chains that share a material or a texture share the result. */
export class Materials {
  private readonly decoding = new Set<Promise<boolean>>()
  private failure: FarfieldError | undefined
  private readonly images = new Shared<Texture, Image>(
    (texture) => this.createImage(texture),
    ({ map, decoded }) => {
      map.dispose()
      decoded?.then((isDecoded) => isDecoded && (map.image as ImageBitmap).close())
    },
  )
  readonly plain = this.share(false)
  readonly withVertexColors = this.share(true)

  async ready(): Promise<void> {
    await Promise.all(this.decoding)
    const { failure } = this
    this.failure = undefined
    if (failure) throw failure
  }

  private share(vertexColors: boolean): Shared<Material, three.Material> {
    return new Shared(
      (material) => this.createMaterial(material, vertexColors),
      (made, { texture }) => {
        made.dispose()
        if (texture) this.images.giveBack(texture)
      },
    )
  }

  private createMaterial(material: Material, vertexColors: boolean): three.Material {
    const { color = 0xffffff, texture, opacity = 1, cutoff, isDoubleSided, isLit = true } = material
    const { isBlended = opacity < 1 && cutoff === undefined } = material
    const image = texture && this.images.take(texture)
    const made = new (isLit ? three.MeshLambertMaterial : three.MeshBasicMaterial)({
      color,
      opacity,
      vertexColors,
      map: image?.map ?? null,
      transparent: isBlended,
      depthWrite: !isBlended,
      alphaTest: cutoff ?? 0,
      side: isDoubleSided ? three.DoubleSide : three.FrontSide,
      // It would be black until its image arrives.
      visible: !image?.decoded || image.map.version > 0,
    })
    image?.decoded?.then((isDecoded) => Object.assign(made, { visible: true }, isDecoded ? null : { map: null }))
    return made
  }

  private createImage({ image, wrap = ['repeat', 'repeat'] }: Texture): Image {
    const wraps = {
      repeat: three.RepeatWrapping,
      mirror: three.MirroredRepeatWrapping,
      clamp: three.ClampToEdgeWrapping,
    }
    const map: three.Texture =
      'data' in image ? new three.DataTexture(image.data, image.width, image.height) : new three.Texture()
    map.wrapS = wraps[wrap[0]]
    map.wrapT = wraps[wrap[1]]
    map.colorSpace = three.SRGBColorSpace
    map.magFilter = three.LinearFilter
    map.minFilter = three.LinearMipmapLinearFilter
    map.generateMipmaps = true
    map.flipY = false
    if ('data' in image) {
      map.needsUpdate = true
      return { map }
    }
    const decode = async (): Promise<boolean> => {
      const file = new Blob([new Uint8Array(image.bytes)], { type: image.mimeType })
      map.image = await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' })
      map.needsUpdate = true
      return true
    }
    const decoded = decode().catch((cause) => {
      const what = `${image.bytes.length} bytes of ${image.mimeType}`
      this.failure ??= new FarfieldError(`A texture's ${what} could not be decoded, so it is left out.`, { cause })
      return false
    })
    this.decoding.add(decoded)
    decoded.then(() => this.decoding.delete(decoded))
    return { map, decoded }
  }
}
