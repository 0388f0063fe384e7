import { checkInteger, checkNumber, FarfieldError, type ProxyTree } from '@farfield/base'

/** Refuses a tree that a walk could loop in, or read past the end of. */
export function checkTree({ nodes, things, kindCounts }: ProxyTree): void {
  const count = nodes.error.length
  const total = kindCounts.reduce((sum, each) => sum + each, 0)
  for (const [name, column] of Object.entries(nodes)) checkInteger(`The length of ${name}`, column.length, count, count)
  for (const [name, column] of Object.entries(things)) {
    const length = name === 'spheres' ? 4 * total : total
    checkInteger(`The length of ${name}`, column.length, length, length)
  }
  const hasParent = new Uint8Array(count)
  for (let node = 0; node < count; node++) {
    checkNumber("A node's centre", nodes.x[node] + nodes.y[node] + nodes.z[node])
    checkNumber("A node's radius", nodes.radius[node], 0)
    checkNumber("A node's error", nodes.error[node], 0)
    checkInteger("The end of a node's things", nodes.firstThing[node] + nodes.thingCount[node], 0, total)
    for (let i = 0; i < nodes.childCount[node]; i++) {
      const child = checkInteger(`A child of node ${node}`, nodes.firstChild[node] + i, node + 1, count - 1)
      if (hasParent[child]++) throw new FarfieldError(`Node ${child} has two parents.`)
    }
  }
  for (let thing = 0; thing < total; thing++) {
    if (things.row[thing] < kindCounts[things.kind[thing]]) continue
    throw new FarfieldError(
      `Thing ${thing} is row ${things.row[thing]} of kind ${things.kind[thing]}, which doesn't exist.`,
    )
  }
}
