// Compresses a model of the tests' own, as the usual tools would.
import { Document, NodeIO } from '@gltf-transform/core'
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions'
import draco from 'draco3dgltf'
import { MeshoptEncoder } from 'meshoptimizer/encoder'

export const SQUARES = 12
export const heightAt = (x, z) => Math.sin(x) + Math.cos(z / 2)

/** Rolling ground of unit squares as a GLB. `packing` is draco, meshopt or none. */
export async function groundOf(packing) {
  const side = SQUARES + 1
  const points = Array.from({ length: side * side }, (_, i) => [i % side, Math.floor(i / side)])
  const corners = points.flatMap(([x, z], i) =>
    x < SQUARES && z < SQUARES ? [i, i + side, i + 1, i + 1, i + side, i + side + 1] : [],
  )
  const document = new Document()
  const buffer = document.createBuffer()
  const accessorOf = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer)
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessorOf('VEC3', Float32Array.from(points.flatMap(([x, z]) => [x, heightAt(x, z), z]))))
    .setAttribute(
      'COLOR_0',
      accessorOf('VEC3', Float32Array.from(points.flatMap(([x, z]) => [x / SQUARES, 0, z / SQUARES]))),
    )
    .setIndices(accessorOf('SCALAR', Uint16Array.from(corners)))
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)))
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression])
  if (packing === 'draco') {
    document.createExtension(KHRDracoMeshCompression).setRequired(true)
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
  } else if (packing === 'meshopt') {
    await MeshoptEncoder.ready
    document.createExtension(EXTMeshoptCompression).setRequired(true)
    io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder })
  }
  return Buffer.from(await io.writeBinary(document))
}
