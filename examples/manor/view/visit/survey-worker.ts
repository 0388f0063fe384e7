import { readLevel } from '@farfield/assets/gltf'
import { FarfieldError } from '@farfield/base'
import { serveJobs } from '@farfield/stream'
import { surveyLevel } from '../../sim/visit/survey'

export type Surveyed = Awaited<ReturnType<typeof survey>>

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer())

/** The files after the first are its buffers and images. */
async function survey([file, ...others]: File[]) {
  const model = await readLevel(await bytesOf(file), {
    file: file.name,
    sideFiles(path) {
      const side = others.find(({ name }) => name === path.split('/').at(-1))
      return side && bytesOf(side)
    },
  })
  try {
    return { model, survey: surveyLevel(model) }
  } catch (error) {
    throw error instanceof FarfieldError ? new FarfieldError(`${file.name}: ${error.message}`) : error
  }
}

serveJobs(survey)
