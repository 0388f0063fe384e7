// Loaded with the first file that is dropped, since the readers are large.
import { loadChain } from '@farfield/assets'
import type { MeshChain } from '@farfield/base'

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer())

function checkRigged({ name }: File, [{ skin, positions }]: MeshChain['levels']): void {
  if (positions.length === 0) throw new Error(`${name} has no triangles to draw.`)
  if (!skin) throw new Error(`${name} has no rig, so it can't walk. Export it with its skin and animations.`)
}

/** The other files are the model's buffers and images. With no model among them, the first is tried, to say why not. */
export async function readGuest(files: File[]): Promise<{ name: string; chain: MeshChain }> {
  const file = files.find(({ name }) => /\.(glb|gltf|ffm)$/i.test(name)) ?? files[0]
  const { name } = file
  if (/\.ffm$/i.test(name)) {
    const chain = loadChain(await file.arrayBuffer(), { file: name })
    checkRigged(file, chain.levels)
    return { name, chain }
  }
  const [{ readModel }, { buildChain }] = await Promise.all([
    import('@farfield/assets/gltf'),
    import('@farfield/assets/simplify'),
  ])
  const { mesh } = await readModel(await bytesOf(file), {
    file: name,
    sideFiles: (path) => {
      const side = files.find((each) => each.name === path.split('/').at(-1))
      return side && bytesOf(side)
    },
  })
  checkRigged(file, [mesh])
  return { name, chain: await buildChain(mesh) }
}
