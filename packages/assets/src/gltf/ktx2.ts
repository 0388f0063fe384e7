import * as embedded from 'decoder:basis'
import type { Pixels } from '@farfield/base'
import { startDecoder } from './emscripten'
import { MAX_PIXELS } from './limits'
import { refuse, type Warnings } from './refusal'

interface Ktx2File {
  isValid(): boolean
  isHDR(): boolean
  startTranscoding(): number
  transcodeImage(
    out: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    flags: number,
    channel: number,
    nextChannel: number,
  ): number
}

interface Api {
  initializeBasis(): void
  KTX2File: new (bytes: Uint8Array) => Ktx2File
}

const RGBA32 = 13
const HEADER_BYTES = 80
const LEVEL_BYTES = 24

/** Chooses the largest mipmap that leaves most of `room` for the model's other images. */
function levelOf(owner: string, bytes: Uint8Array, room: number): { level: number; width: number; height: number } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const checkEnd = (end: number): void => {
    if (end > bytes.length) refuse(`${owner} is cut off: it has ${bytes.length} bytes, and needs ${end}.`)
  }
  checkEnd(HEADER_BYTES)
  const [format, wide, high, stated] = [12, 20, 24, 40].map((at) => view.getUint32(at, true))
  if (format !== 0) refuse(`${owner} is KTX2 in Vulkan format ${format}, and glTF allows only ETC1S and UASTC.`)
  const levels = Math.max(1, stated)
  if (levels > 32 - Math.clz32(Math.max(wide, high)))
    refuse(`${owner} is damaged: it has ${levels} mipmaps of ${wide} by ${high} pixels.`)
  checkEnd(HEADER_BYTES + levels * LEVEL_BYTES)
  const sizes = Array.from({ length: levels }, (_, level) => {
    const at = HEADER_BYTES + level * LEVEL_BYTES
    checkEnd(Number(view.getBigUint64(at, true) + view.getBigUint64(at + 8, true)))
    return { level, width: Math.max(1, wide >>> level), height: Math.max(1, high >>> level) }
  })
  const size = sizes.find(({ width, height }) => width * height <= room / 4) ?? sizes[levels - 1]
  if (Math.max(wide, high) > 16384 || size.width * size.height > Math.min(room, MAX_PIXELS / 2)) {
    refuse(
      `${owner} is ${wide} by ${high} pixels. The limits for KTX2 are 16384 on a side, ${MAX_PIXELS / 2} pixels in an image, and ${MAX_PIXELS} in all.`,
    )
  }
  return size
}

/** `room` is how many pixels the model may still take. */
export async function transcode(owner: string, bytes: Uint8Array, room: number, warnings: Warnings): Promise<Pixels> {
  const { level, width, height } = levelOf(owner, bytes, room)
  const decoder = await startDecoder<Api>('KTX2', embedded)
  decoder.mostBytes = 48e6 + 3 * bytes.length + 8 * width * height
  const data = new Uint8Array(4 * width * height)
  let isDone = false
  try {
    decoder.api.initializeBasis()
    // It calls the constructor of what it is given, and Node warns of that for a Buffer.
    const file = new decoder.api.KTX2File(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length))
    isDone =
      file.isValid() &&
      !file.isHDR() &&
      file.startTranscoding() > 0 &&
      file.transcodeImage(data, level, 0, 0, RGBA32, 0, -1, -1) > 0
  } catch {
    // Damage can crash the transcoder, which nothing uses again.
  }
  if (!isDone)
    refuse(`${owner} is damaged KTX2${decoder.isStarved ? ', or too large for the memory that there is' : ''}.`)
  if (level > 0) warnings.add(`${owner} is read at ${width} by ${height} pixels, to save memory.`)
  return { width, height, data }
}
