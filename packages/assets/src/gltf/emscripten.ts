import { BufferUtils } from '@gltf-transform/core'
import { refuse } from './refusal'

interface Embedded {
  readonly base64: string
  start(settings: object): Promise<unknown>
}

/** A decoder for one use, so that neither its memory nor a crash outlasts a read. */
export interface Decoder<Api> {
  readonly api: Api
  /** Its memory can't grow past this, so a lying count fails inside it at once. */
  mostBytes: number
  /** Whether it has been refused memory. */
  isStarved: boolean
}

const compiled = new WeakMap<object, WebAssembly.Module>()

async function instantiate<Api>({ base64, start }: Embedded): Promise<Decoder<Api>> {
  const code =
    compiled.get(start) ?? (await WebAssembly.compile(BufferUtils.createBufferFromDataURI(`data:;base64,${base64}`)))
  compiled.set(start, code)
  const limit = { mostBytes: 0, isStarved: false }

  function cap(memory: WebAssembly.Memory): void {
    const grow = memory.grow.bind(memory)
    memory.grow = (pages) => {
      limit.isStarved = true
      if (memory.buffer.byteLength + pages * 65536 > limit.mostBytes) throw new RangeError('Out of memory')
      const before = grow(pages)
      limit.isStarved = false
      return before
    }
  }

  const api = await new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void => {
      WebAssembly.instantiate(code, imports)
        .then((instance) => {
          for (const each of Object.values(instance.exports)) if (each instanceof WebAssembly.Memory) cap(each)
          receive(instance)
        })
        .catch(reject)
    }
    start({ instantiateWasm, print() {}, printErr() {} }).then(resolve, reject)
  })
  return Object.assign(limit, { api: api as Api })
}

export const startDecoder = <Api>(name: string, embedded: Embedded): Promise<Decoder<Api>> =>
  instantiate<Api>(embedded).catch((error) =>
    refuse(`This needs the ${name} decoder, which can't start here: ${error}`),
  )
